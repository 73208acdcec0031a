import { setFlagsFromString } from "node:v8";

/** Suits V8 to a process that serves pages on cores that it shares. */
export function tuneEngineForPages(): void {
  // Left alone, a crowd's garbage grows the heap to four times what is in use, and it stays so.
  setFlagsFromString("--heap-growing-percent=50");
  // Helpers for each small collection would only wait for cores that other readers and the worker have taken.
  setFlagsFromString("--no-parallel-scavenge");
  // Node 20 optimises so early that this takes a quarter of the first thousand pages' work. Later versions have no such flag.
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=400000");
}
