import { z } from "zod";
import { type Baseline, FORMAT, type Manifest, type Notice, type Tokens } from "@/lib/core/bundle";
import { maybe } from "../foreign";

/** Unlike `Amount`, these refuse a value of another type, since figures and memory are worked out from them. */
export const Count = maybe(z.number().nonnegative());
export const Flag = maybe(z.boolean());

/** The history from `start` up to `end` gives way to a summary, which stands at `offset` of what remains. */
export type Condensation = { start: number; end: number; summary: string; offset: number };

/** A summariser may reply with no content. The harness logs that as null, and sends the agent Python's word for it. */
export const Summary = z
  .string()
  .nullable()
  .transform((summary) => summary ?? "None");

export const CondensationRecord = z
  .object({
    forgotten_events_start: z.int(),
    forgotten_events_end: z.int(),
    summary: Summary.optional(),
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
  was_compacted: Flag,
  original_tokens: Count,
  filtered_tokens: Count,
});
export type CallLog = z.infer<typeof CallLog>;

/** Only a shortened view has tokens, since MemGym's ratio is a mean over those. */
export function tokensOf(log: CallLog, compactedNow: boolean): Tokens | undefined {
  const { original_tokens: before, filtered_tokens: after } = log;
  if (!(log.was_compacted || compactedNow) || before === undefined || after === undefined) return undefined;
  return { before, after, carried: !compactedNow };
}

/** A strategy of the user's own need not count tokens. Its shortened calls must not pass for whole ones. */
export const lacksTokens = (log: CallLog): boolean => Boolean(log.was_compacted) && !tokensOf(log, false);

export const uncounted: Notice = {
  code: "compression-unknown",
  severity: "info",
  message: "An episode was shortened and its log lacks the counts of tokens, so it has no compression.",
  remedy: 'Have the strategy report "original_tokens" and "tokens", and upload the whole folder.',
};

/** The harness logs an exception's text, which may be empty. */
export const Crash = maybe(z.string().transform((text) => text || "The episode crashed."));

/** A recorder file's last episode. SWE-Gym writes an empty one before it. */
export const lastEpisode = <Episode extends z.ZodType>(episode: Episode): z.ZodType<z.output<Episode> | undefined> =>
  z.object({ episodes: z.array(episode) }).transform(({ episodes }) => episodes.at(-1));

/** Where the agent acts, "no memory" leaves the history whole. */
export function actingBaseline(strategy: string | undefined): Baseline | undefined {
  return strategy && ["none", "passthrough", "PassThroughMemory"].includes(strategy) ? "full-history" : undefined;
}

export const MEMGYM: Pick<Manifest, "format" | "benchmark"> = { format: FORMAT, benchmark: "memgym" };
