// What a thread of the pool runs. It is built apart, as `dist/thread.mjs`.
import type { Simulating } from "@/lib/local/sandbox/simulate";

export { gradeTasks } from "./grade-tasks";
export { processEpisodes } from "./process-episodes";

/** The sandbox is loaded on use, so that a thread that only scores starts sooner. */
export const simulatePersonas: Simulating["run"] = async (input) =>
  (await import("@/lib/local/sandbox/simulate")).SIMULATING.run(input);

export const isLoaded = (): boolean => true;
