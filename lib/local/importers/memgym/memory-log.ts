import { z } from "zod";
import { type Baseline, FORMAT, type Manifest, type Tokens } from "@/lib/core/bundle";
import { Amount, incidental, maybe } from "../foreign";
import type { Condensation } from "../transcript";

export const CondensationRecord = z
  .object({
    forgotten_events_start: z.int(),
    forgotten_events_end: z.int(),
    summary: maybe(z.string()),
    summary_offset: maybe(z.int()),
  })
  .transform(
    (record): Condensation => ({
      start: record.forgotten_events_start,
      end: record.forgotten_events_end,
      summary: record.summary ?? "",
      offset: record.summary_offset ?? record.forgotten_events_start,
    }),
  );

/** What a memory manager logs of one model call. `was_compacted` means that the view is shortened, not that it just was. */
export const CallLog = z.object({
  was_compacted: incidental(z.boolean()),
  original_tokens: Amount,
  filtered_tokens: Amount,
  summary: incidental(z.string()),
});
export type CallLog = z.infer<typeof CallLog>;

/** Only a shortened view has tokens, since MemGym's ratio is a mean over those. */
export function tokensOf(log: CallLog, compactedNow: boolean): Tokens | undefined {
  const { original_tokens: before, filtered_tokens: after } = log;
  if (!(log.was_compacted || compactedNow) || before === undefined || after === undefined) return undefined;
  return { before, after, carried: !compactedNow };
}

/** A recorder file's last episode. SWE-Gym writes an empty one before it. */
export const lastEpisode = <Episode extends z.ZodType>(episode: Episode): z.ZodType<z.output<Episode> | undefined> =>
  z.object({ episodes: z.array(episode) }).transform(({ episodes }) => episodes.at(-1));

/** Where the agent acts, "no memory" leaves the history whole. */
export function actingBaseline(strategy: string | undefined): Baseline | undefined {
  return strategy && ["none", "passthrough", "PassThroughMemory"].includes(strategy) ? "full-history" : undefined;
}

export const MEMGYM: Pick<Manifest, "format" | "benchmark"> = { format: FORMAT, benchmark: "memgym" };
