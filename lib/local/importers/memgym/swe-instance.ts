import { z } from "zod";
import { type BundleRecord, type Message, messageText, type Place, Text, type Usage } from "@/lib/core/bundle";
import type { UploadFile } from "@/lib/local/files";
import { Amount, incidental, Label, maybe, readAs } from "../foreign";
import { chatMessage, SweMessage, usageOf } from "../mini-swe-agent/messages";
import { type Call, type Condensation, stepRecords, type Transcript } from "../transcript";
import { CallLog, CondensationRecord, lastEpisode, tokensOf } from "./memory-log";

export const Replay = z.object({
  dataset: Label,
  model: Label,
  memory_strategy: Label,
  status: Label,
  reward: maybe(z.number()),
  patch: maybe(z.string()),
  messages: z.array(SweMessage),
});

const Training = z.object({
  steps: z.array(
    z.object({
      memory: maybe(
        CallLog.extend({ original_msgs: Amount, filtered_msgs: Amount, is_condensation: incidental(z.boolean()) }),
      ),
    }),
  ),
  condensation_history: incidental(z.array(CondensationRecord)),
});
type Training = z.infer<typeof Training>;

const Trajectory = lastEpisode(
  z.object({
    steps: z.array(
      z.object({
        action: incidental(Text),
        metadata: incidental(z.object({ role: Label })),
        info: incidental(z.object({ evaluation: maybe(z.object({ success: z.boolean(), message: Label })) })),
      }),
    ),
  }),
);

export type SweFiles = Partial<Record<"replay" | "training" | "trajectory", UploadFile>>;

/** What an instance's own files say of it, once its steps have been passed on. */
export type SweTrace = {
  status?: string;
  reward?: number;
  patch?: string;
  question?: string;
  usage?: Usage;
  /** Null where the trajectory shows that no tests ran. */
  evaluation?: { success: boolean; message?: string } | null;
  tokensKnown: boolean;
};

type Log = NonNullable<Training["steps"][number]["memory"]>;

/**
 * Pairs each call, in order, with the condensation that it made. Records carry no step. A forced condensation has a
 * record and no logged summary, so it is placed where the view is first seen to lose more messages.
 */
function condensationsOf(
  records: Condensation[],
  logs: Log[],
): (log: Log, hasShrunk: boolean) => Condensation | undefined {
  const logged = logs.flatMap(({ summary }) => summary ?? []);
  let [made, seen] = [0, 0];
  return ({ summary, original_msgs: length = 0 }, hasShrunk) => {
    const next = records[made];
    const unlogged = records.length - made - (logged.length - seen);
    if (summary === undefined) {
      const isForced = next && unlogged > 0 && hasShrunk && next.summary !== logged[seen] && next.end < length;
      return isForced ? records[made++] : undefined;
    }
    seen++;
    // A forced one that no step showed takes effect with the next that is logged.
    const skipped = records
      .slice(made, made + Math.max(0, unlogged) + 1)
      .findIndex((record) => record.summary === summary);
    made += Math.max(0, skipped) + 1;
    const own = records[made - 1];
    return own && next && { ...own, start: Math.min(own.start, next.start) };
  };
}

function memoryOf(training: Training | undefined, isBaseline: boolean): Pick<Transcript, "calls" | "inHistory"> {
  const logs = training?.steps.flatMap(({ memory }) => memory ?? []) ?? [];
  const records = training?.condensation_history ?? [];
  const summaries = logs.filter(({ summary }) => summary !== undefined).length;
  const shortened = logs.some((log) => log.was_compacted || log.is_condensation);
  const rangesKnown = shortened ? records.length > 0 && records.length >= summaries : isBaseline || logs.length > 0;
  const calls = new Map<number, Call>();
  const condensationAt = condensationsOf(records, logs);
  let dropped = 0;
  for (const [at, log] of logs.entries()) {
    const { summary, original_msgs: length = 0, filtered_msgs: kept = length } = log;
    const condensation = condensationAt(log, at > 0 && length - kept > dropped);
    // A strategy that logs no summary shows a compaction by more messages being gone. Masking drops none, at every step.
    const compacted = summaries ? summary !== undefined : length - kept > dropped || length === kept;
    dropped = length - kept;
    // Step numbers skip after a malformed reply, but the history's length always points at the reply.
    calls.set(length - 1, {
      condensation,
      memory: rangesKnown ? undefined : summary,
      tokens: tokensOf(log, compacted && (log.was_compacted ?? summary !== undefined)),
    });
  }
  return { calls, inHistory: rangesKnown ? () => true : undefined };
}

export async function* sweSteps(
  episode: string,
  files: SweFiles,
  isBaseline: boolean,
): AsyncGenerator<BundleRecord, SweTrace> {
  const replay = await readAs(Replay, files.replay);
  const recorded = (await readAs(Trajectory, files.trajectory))?.steps;
  const training = await readAs(Training, files.training);
  const messages: Message[] =
    replay?.messages.map(chatMessage) ??
    recorded?.flatMap(({ action, metadata }) => (metadata?.role ? { role: metadata.role, content: action } : [])) ??
    [];
  const place: Place = { file: (files.replay ?? files.trajectory)?.path ?? null };
  const memory = memoryOf(training, isBaseline);
  yield* stepRecords({ episode, messages, ...memory }, place);
  const asked = messages.find(({ role }) => role === "user");
  return {
    status: replay?.status,
    reward: replay?.reward,
    patch: replay?.patch,
    question: asked && messageText(asked),
    usage: replay && usageOf(replay.messages),
    evaluation: recorded && (recorded.findLast(({ info }) => info?.evaluation)?.info?.evaluation ?? null),
    tokensKnown: isBaseline || Boolean(training?.steps.some(({ memory }) => memory?.original_tokens !== undefined)),
  };
}
