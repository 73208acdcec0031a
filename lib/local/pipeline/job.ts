import type { PackRows } from "@/lib/local/pack/rows";
import type { ReplaySettings } from "./episode-replay";
import type { KnownReplies } from "./opinions";

/** What holds for all the jobs of one run. */
export type JobSettings = ReplaySettings & {
  /** Whether a pack is being written. */
  encode: boolean;
  /** Second opinions that were stored earlier. */
  opinions?: KnownReplies;
};

export type JobInput<Item> = { items: Item[]; settings: JobSettings };

/** One outcome for each item, and the pack's rows for them all. */
export type JobOutput<Outcome> = { outcomes: Outcome[]; rows?: PackRows };

/** Takes and gives plain data, and only reads the files that this names, so it can run on any thread. `thread.ts` exports each by name. */
export type Job<Item, Outcome> = {
  name: "gradeTasks" | "processEpisodes" | "simulatePersonas";
  run(input: JobInput<Item>): JobOutput<Outcome> | Promise<JobOutput<Outcome>>;
};
