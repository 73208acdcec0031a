// Plain JavaScript, since the launcher calls it before anything built is loaded.
import { setFlagsFromString } from "node:v8";

/** Suits V8 to a process that scores runs. It changes no result. */
export function setEngineFlags() {
  // Left alone, the heap fills with garbage up to four times what is in use.
  setFlagsFromString("--heap-growing-percent=40");
  // Helpers for each small collection would only wait for cores that scoring has taken.
  setFlagsFromString("--no-parallel-scavenge");
  // V8's guesses at which objects will last cost a run with many episodes a tenth of its time.
  setFlagsFromString("--no-allocation-site-pretenuring");
  // Each pattern would be compiled twice, first for an interpreter. Those that read dates and refusals are large.
  // Turning tiers off altogether would do the same, but crashes V8 on a pattern that has already been used.
  setFlagsFromString("--regexp-tier-up-ticks=0");
  // Node 20 optimises so early that this takes half of a short run's work. Later versions have no such flag.
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=600000");
  // With more inlined into each function, compiling costs a run more time than it saves.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=300");
}
