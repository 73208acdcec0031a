import type { Command } from "commander";
import { openDataFolder } from "./data-folder";

export function benchmarkCommand(program: Command): void {
  program
    .command("benchmark")
    .description("Manage the site's own benchmarks")
    .hook("preAction", openDataFolder)
    .command("add")
    .description("Add a benchmark from its JSON definition, or replace one with the same id")
    .argument("<file>", "the definition")
    .addHelpText("after", "\nExample:\n  memboard benchmark add errands.json && memboard key add errands key.jsonl")
    .action(async (location: string) => {
      const { readDefinition } = await import("@/lib/local/pipeline/read-definition");
      const benchmark = await readDefinition({ location });
      await (await import("@/lib/site/store/benchmarks")).saveBenchmark(benchmark);
      console.log(
        `Benchmark ${benchmark.id} saved, with the tracks ${benchmark.tracks.map(({ id }) => id).join(", ")}.`,
      );
    });
}
