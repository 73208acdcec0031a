import { declaredWhere, InputError } from "@/lib/core/bundle";
import type { LocalWork } from "@/lib/local/pipeline";
import { declaredBy } from "./declaring";
import { IN_ARGUMENTS } from "./flags";

/** What the flags of an offline command say. */
export async function localWork(path: string, flags: { key?: string; memory?: string }): Promise<LocalWork> {
  return { path, key: flags.key, memory: flags.memory, ...(await declaredBy(flags)) };
}

/** The work for a reference run. It shares the flags on how to read files, but not the new run's name or parameters. */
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
