import { z } from "zod";
import type { Message, Tokens } from "@/lib/core/bundle";
import { maybe } from "../foreign";
import type { View } from "../transcript";
import { CallLog, type Condensation, CondensationRecord, Count, Flag, Summary } from "./memory-log";

/** `reply` is the index of the call's reply, which is also the length of its history. `kept` messages were sent. */
const LoggedCall = CallLog.extend({
  summary: Summary.optional(),
  original_msgs: Count,
  filtered_msgs: Count,
  is_condensation: Flag,
}).transform(({ original_msgs: length = 0, filtered_msgs: kept, ...log }) => ({
  ...log,
  // Step numbers skip after a malformed reply, but the logged length always counts up to the reply.
  reply: length - 1,
  kept: kept ?? length - 1,
}));
export type LoggedCall = z.infer<typeof LoggedCall>;

export const Training = z.object({
  steps: z.array(z.object({ memory: maybe(LoggedCall) })),
  condensation_history: maybe(z.array(CondensationRecord)),
});
export type Training = z.infer<typeof Training>;

export const Settings = z.object({ keep_first: Count, max_size: Count, attention_window: Count });

/** What the files of an instance hold on its memory. */
export type EpisodeLog = Partial<z.infer<typeof Settings>> & {
  /** The name of the strategy's class. */
  strategy?: string;
  messages: readonly Message[];
  calls: readonly LoggedCall[];
  records: readonly Condensation[];
};

/** What can be worked out from an episode's log. */
export type Rebuilt = {
  /** Of each logged call that was shortened, by its reply. */
  tokens: Map<number, Tokens | undefined>;
  /** What a logged call was sent. Absent if the log does not tell. */
  sentTo?: (call: LoggedCall) => View | undefined;
  /** The calls that the harness's ratio is a mean over, as far as they are known. */
  counted: Tokens[];
  /** Whether the log leaves no doubt about `counted`. */
  exact: boolean;
};

/**
 * The lengths of the history at the calls whose reply was malformed. The harness counts such a call in its ratio, and
 * keeps neither its log nor its reply. All that remains is a complaint from the user that follows no reply.
 */
export const unloggedCalls = (messages: readonly Message[]): number[] =>
  messages.flatMap(({ role }, at) =>
    role === "user" && ["user", "tool"].includes(messages[at - 1]?.role ?? "") ? at : [],
  );
