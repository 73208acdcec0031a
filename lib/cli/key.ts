import { basename, resolve } from "node:path";
import { type Command, Option } from "commander";
import type { KeyReply } from "@/lib/site/api/keys";
import { openDataFolder } from "./data-folder";

const HELP = `
Examples:
  memboard key fetch locomo
  memboard key add locomo locomo10.json
  memboard key add my-benchmark key.jsonl --hidden
  memboard key exclude locomo errors.json
  memboard key export sandbox --out questions/`;

type AddFlags = { hidden?: boolean; public?: boolean; dropErrata?: boolean };

async function announce(reply: KeyReply, kind?: "erratum"): Promise<void> {
  const [{ recordKey }, { COMMAND_LINE }] = await Promise.all([
    import("@/lib/site/commands/add-key"),
    import("@/lib/site/store/events"),
  ]);
  console.log((await recordKey(COMMAND_LINE, reply, kind)).message);
}

export function keyCommand(program: Command): void {
  const key = program
    .command("key")
    .description("Manage the answer keys in the data folder")
    .addHelpText("after", HELP)
    .hook("preAction", openDataFolder);

  key
    .command("add")
    .description("Add a key version, and score the benchmark's runs again under it")
    .argument("<benchmark>", "the benchmark's id")
    .argument("<file>", "its own dataset file, or a key in JSON Lines")
    .option("--hidden", "show its answers and per-task scores to admins only")
    .addOption(new Option("--public", "show them to everyone, though the key was hidden").conflicts("hidden"))
    .option("--drop-errata", "let the tasks that earlier errata excluded count again")
    .addHelpText("after", "\nWithout these options, a hidden key stays hidden and its errata stay in force.")
    .action(async (benchmark: string, location: string, flags: AddFlags) => {
      const choices = { hidden: flags.public ? false : flags.hidden, dropErrata: flags.dropErrata };
      const { addKeyFile } = await import("@/lib/site/commands/add-key");
      await announce(await addKeyFile(benchmark, { location, name: basename(resolve(location)) }, choices));
    });

  key
    .command("fetch")
    .description("Download a benchmark's dataset from its authors, check its hash, and add it")
    .argument("<benchmark>", "the benchmark's id")
    .action(async (benchmark: string) => {
      const { fetchKey } = await import("@/lib/site/commands/add-key");
      await announce(await fetchKey(benchmark));
    });

  key
    .command("exclude")
    .description("Publish an erratum: a key version without the tasks that a file disputes")
    .argument("<benchmark>", "the benchmark's id")
    .argument("<file>", "task ids, one to a line, or JSON Lines of {task, reason}")
    .action(async (benchmark: string, location: string) => {
      const { excludeTasks } = await import("@/lib/site/commands/exclude-tasks");
      await announce(await excludeTasks(benchmark, { location }), "erratum");
    });

  key
    .command("export")
    .description("Write the sessions and questions with their ids, and no answers")
    .argument("<benchmark>", "the benchmark's id")
    .requiredOption("--out <dir>", "the folder to write")
    .action(async (benchmark: string, { out }: { out: string }) => {
      const { writeQuestions } = await import("@/lib/site/commands/export-questions");
      console.log(`Wrote ${(await writeQuestions(benchmark, out)).join(", ")} in ${out}`);
    });
}
