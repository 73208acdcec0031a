import { statSync } from "node:fs";
import { builtInBenchmarks } from "@/lib/core/benchmarks";
import { type LocalWork, readDefinition } from "@/lib/local/pipeline";
import { declaredBy } from "./declaring";

/** What the flags of an offline command say. `--benchmark` may name a definition file. */
export async function localWork(path: string, flags: { key?: string; memory?: string }): Promise<LocalWork> {
  const declared = declaredBy(flags);
  const files = { path, key: flags.key, memory: flags.memory };
  const named = declared.benchmark;
  const isBuiltIn = builtInBenchmarks.some(({ id }) => id === named);
  const isFile =
    named && !isBuiltIn && (named.endsWith(".json") || statSync(named, { throwIfNoEntry: false })?.isFile());
  if (!isFile) return { ...files, declared };
  const benchmark = await readDefinition({ location: named });
  return { ...files, declared: { ...declared, benchmark: benchmark.id }, benchmarks: [benchmark] };
}
