import { setFlagsFromString } from "node:v8";
import { fromEnvironment } from "@/lib/local/from-environment";
import { shareJobsWith } from "./job-queue";
import { ThreadSettings, Threads } from "./threads";

/** Suits V8 to a process that scores runs, and gives it a thread for each core. It changes no result, and is called once, at the process's entry. */
export function tuneEngine(): void {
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

  const helpers = fromEnvironment(ThreadSettings).MEMBOARD_THREADS - 1;
  if (helpers > 0) shareJobsWith(new Threads(helpers, new URL("thread.mjs", import.meta.url).href));
}
