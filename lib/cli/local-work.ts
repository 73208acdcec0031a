import { statSync } from "node:fs";
import { declaredWhere, InputError } from "@/lib/core/bundle";
import type { LocalWork } from "@/lib/local/pipeline";
import { declaredBy } from "./declaring";
import { IN_ARGUMENTS } from "./flags";

/** What the flags of an offline command say. `--benchmark` may name a definition file. */
export async function localWork(path: string, flags: { key?: string; memory?: string }): Promise<LocalWork> {
  const declared = declaredBy(flags);
  const files = { path, key: flags.key, memory: flags.memory };
  const named = declared.benchmark;
  const { builtInBenchmarks } = await import("@/lib/core/benchmarks");
  const isBuiltIn = builtInBenchmarks.some(({ id }) => id === named);
  const isFile =
    named && !isBuiltIn && (named.endsWith(".json") || statSync(named, { throwIfNoEntry: false })?.isFile());
  if (!isFile) return { ...files, declared };
  const { readDefinition } = await import("@/lib/local/pipeline/read-definition");
  const benchmark = await readDefinition({ location: named });
  return { ...files, declared: { ...declared, benchmark: benchmark.id }, benchmarks: [benchmark] };
}

/** A name or a parameter on the command line is the new run's. How to read the files holds for its reference too. */
export function asReference(path: string, { key, benchmarks, declared = {} }: LocalWork): LocalWork {
  const shared = declaredWhere(declared, ({ holdsFor, name }) => holdsFor !== "lead" && name !== "parameters");
  return { path, key, benchmarks, declared: shared };
}

export function refuseSharedMemory(paths: readonly string[], { memory }: { memory?: string }): void {
  if (memory === undefined || paths.length < 2) return;
  throw new InputError(
    IN_ARGUMENTS,
    "--memory is the store of one run, and several are named.",
    "Name one run with it, or put each store in its run's folder.",
  );
}
