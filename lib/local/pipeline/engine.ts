import { fromEnvironment } from "@/lib/local/from-environment";
import { setEngineFlags } from "./engine-flags.mjs";
import { shareJobsWith } from "./job-queue";
import { ThreadSettings, Threads } from "./threads";

/** Suits V8 to a process that scores runs, and gives it a thread for each core. It is called once, at the process's entry. */
export function tuneEngine(): void {
  setEngineFlags();
  const helpers = fromEnvironment(ThreadSettings).MEMBOARD_THREADS - 1;
  if (helpers > 0) shareJobsWith(new Threads(helpers, new URL("thread.mjs", import.meta.url).href));
}
