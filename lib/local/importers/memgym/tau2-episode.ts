import { z } from "zod";
import { type BundleRecord, Id, type Place, type Result } from "@/lib/core/bundle";
import type { UploadFile } from "@/lib/local/files";
import { Amount, incidental, Label, maybe, readAs } from "../foreign";
import { outcomeOf, RewardInfo } from "../tau2/checks";
import { agentSees, agentTokens, chatMessage, conductOf, openingRequest, Tau2Message } from "../tau2/messages";
import { type Call, stepRecords, type Transcript } from "../transcript";
import { CallLog, CondensationRecord, lastEpisode, tokensOf } from "./memory-log";

const Tau2CallLog = CallLog.extend({
  new_compaction: incidental(z.boolean()),
  memory_failed: incidental(z.boolean()),
  coercion_failed: incidental(z.boolean()),
});

const SideStats = incidental(
  z.object({ model_type: Label, task_instruction: Label, wrapper_step_log: incidental(z.array(Tau2CallLog)) }),
);

/** A `result.json`, or a row of a phase's summary. A worker that crashed leaves a row with no task. */
export const Tau2Row = z.object({
  domain: maybe(z.string()),
  task_id: maybe(Id),
  agent_llm: Label,
  solo_mode: incidental(z.boolean()),
  reward: maybe(z.number()),
  error: maybe(z.string()),
  evaluation: maybe(RewardInfo),
  memory_stats: incidental(z.object({ agent: SideStats, user: SideStats })),
  agent_compaction_count: Amount,
  user_compaction_count: Amount,
  wall_time_seconds: Amount,
});
export type Tau2Row = z.infer<typeof Tau2Row>;

const Replay = z.object({ messages: z.array(Tau2Message) });
const Trajectory = lastEpisode(
  z.object({ steps: z.array(z.object({ action: maybe(Tau2Message), observation: maybe(Tau2Message) })) }),
);
const Training = z.object({
  condensation_history: maybe(z.object({ agent: maybe(z.array(CondensationRecord)) })),
  steps: z.array(z.object({ side: z.string(), msg_index: maybe(z.int()), memory: maybe(Tau2CallLog) })),
});
type Training = z.infer<typeof Training>;

export type Tau2Episode = { task: string; row: Tau2Row; place: Place; files: UploadFile[] };

async function readMessages(files: UploadFile[]): Promise<Tau2Message[]> {
  const replay = await readAs(
    Replay,
    files.find(({ name }) => name.endsWith("_replay.json")),
  );
  if (replay) return replay.messages;
  const recorded = await readAs(
    Trajectory,
    files.find(({ name }) => name === "trajectory.json"),
  );
  return recorded?.steps.flatMap(({ action, observation }) => action ?? observation ?? []) ?? [];
}

/** Without the training file, the result's own log still has the agent's calls, which made its last messages. */
function loggedSteps(row: Tau2Row, messages: Tau2Message[]): Training["steps"] {
  const log = row.memory_stats?.agent?.wrapper_step_log ?? [];
  const replies = messages.flatMap(({ role }, index) => (role === "assistant" ? index : []));
  return log.map((memory, call) => ({ side: "agent", msg_index: replies.at(call - log.length), memory }));
}

function memoryOf(row: Tau2Row, messages: Tau2Message[], training?: Training): Pick<Transcript, "calls" | "inHistory"> {
  const steps = (training?.steps ?? loggedSteps(row, messages)).toSorted(
    (a, b) => (a.msg_index ?? Infinity) - (b.msg_index ?? Infinity),
  );
  const records = training?.condensation_history?.agent ?? [];
  const summaries = steps.filter(({ side, memory }) => side === "agent" && memory?.new_compaction).length;
  const rangesKnown = records.length >= Math.max(summaries, training ? 0 : (row.agent_compaction_count ?? 0));
  const calls = new Map<number, Call>();
  let made = 0;
  let userSummary: string | undefined;
  for (const { side, msg_index: index, memory } of steps) {
    if (side === "user") userSummary = memory?.summary ?? userSummary;
    if (side !== "agent" || !memory || index === undefined) continue;
    const compacted = memory.new_compaction ?? false;
    const sawFullHistory = memory.memory_failed || memory.coercion_failed || undefined;
    calls.set(index, {
      condensation: compacted ? records[made++] : undefined,
      memory: rangesKnown ? undefined : memory.summary,
      tokens: sawFullHistory ? undefined : tokensOf(memory, compacted),
      metadata: sawFullHistory || userSummary ? { sawFullHistory, userSummary } : undefined,
    });
    userSummary = undefined;
  }
  const seen = messages.map(agentSees);
  return { calls, inHistory: rangesKnown ? (index) => seen[index] ?? false : undefined };
}

export async function* tau2EpisodeRecords({ task, row, place, files }: Tau2Episode): AsyncGenerator<BundleRecord> {
  const messages = await readMessages(files);
  const training = await readAs(
    Training,
    files.find(({ name }) => name.endsWith("_training.json")),
  );
  const { evaluation, memory_stats: stats } = row;
  const ending = /Termination reason: (?:TerminationReason\.)?(\w+)/.exec(evaluation?.info?.note ?? "")?.[1];
  const { checks = [] } = outcomeOf(evaluation, ending?.toLowerCase());
  const memory = memoryOf(row, messages, training);
  // With no check to go by, the evaluation's own reward still has to bear out the result's.
  if (evaluation && !checks.some(({ counts }) => counts !== false))
    checks.push({ name: "Evaluation", passed: evaluation.reward >= 1 });
  const result: Result = {
    task,
    track: "tau2",
    episode: task,
    slices: row.domain ? { domain: row.domain } : undefined,
    question: stats?.agent?.task_instruction ?? openingRequest(messages),
    reward: row.reward ?? evaluation?.reward,
    error: row.error === undefined ? undefined : row.error || "The episode crashed.",
    checks,
    conduct: conductOf(messages),
    usage: { ...agentTokens(messages), seconds: row.wall_time_seconds },
    unmeasured: row.agent_compaction_count && !memory.calls?.size ? ["compression"] : undefined,
    metadata: {
      solo: row.solo_mode,
      compactions: row.agent_compaction_count,
      userCompactions: row.user_compaction_count,
    },
  };
  yield { kind: "result", result, place };
  yield* stepRecords({ episode: task, messages: messages.map(chatMessage), ...memory }, place);
}
