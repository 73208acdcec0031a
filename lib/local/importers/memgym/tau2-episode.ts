import { z } from "zod";
import { type BundleRecord, Id, type Place, type Result } from "@/lib/core/bundle";
import type { UploadFile } from "@/lib/local/files";
import { Amount, incidental, Label, maybe, noticed, readAs } from "../foreign";
import { outcomeOf, RewardInfo } from "../tau2/checks";
import { agentTokens, conductOf, openingRequest, Tau2Message } from "../tau2/messages";
import { stepRecords } from "../transcript";
import { Count, Crash, lacksTokens, lastEpisode, uncounted } from "./memory-log";
import { Tau2CallLog, Training, tau2Transcript } from "./tau2-memory";

const SideStats = maybe(
  z.object({ model_type: Label, task_instruction: Label, wrapper_step_log: maybe(z.array(Tau2CallLog)) }),
);

/** A `result.json`, or a row of a phase's summary. A worker that crashed leaves a row with no task. */
export const Tau2Row = z.object({
  domain: maybe(z.string()),
  task_id: maybe(Id),
  agent_llm: Label,
  solo_mode: incidental(z.boolean()),
  reward: maybe(z.number()),
  error: Crash,
  evaluation: maybe(RewardInfo),
  memory_stats: maybe(z.object({ agent: SideStats, user: SideStats })),
  agent_compaction_count: Count,
  user_compaction_count: Amount,
  wall_time_seconds: Amount,
});
export type Tau2Row = z.infer<typeof Tau2Row>;

const Replay = z.object({ messages: z.array(Tau2Message) });
const Trajectory = lastEpisode(
  z.object({ steps: z.array(z.object({ action: maybe(Tau2Message), observation: maybe(Tau2Message) })) }),
);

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

export async function* tau2EpisodeRecords({ task, row, place, files }: Tau2Episode): AsyncGenerator<BundleRecord> {
  const messages = await readMessages(files);
  const training = await readAs(
    Training,
    files.find(({ name }) => name.endsWith("_training.json")),
  );
  const { evaluation, memory_stats: stats } = row;
  const ending = /Termination reason: (?:TerminationReason\.)?(\w+)/.exec(evaluation?.info?.note ?? "")?.[1];
  const { checks = [] } = outcomeOf(evaluation, ending?.toLowerCase());
  const log = training ?? { steps: loggedSteps(row, messages) };
  const transcript = tau2Transcript(messages, log, row.agent_compaction_count);
  const isUncounted =
    log.steps.some(({ side, memory }) => side === "agent" && memory && lacksTokens(memory)) ||
    (Boolean(row.agent_compaction_count) && !transcript.calls?.size);
  if (isUncounted) yield noticed({ ...uncounted, track: "tau2" }, place);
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
    error: row.error,
    checks,
    conduct: conductOf(messages),
    usage: { ...agentTokens(messages), seconds: row.wall_time_seconds },
    unmeasured: isUncounted ? ["compression"] : undefined,
    metadata: {
      solo: row.solo_mode,
      compactions: row.agent_compaction_count,
      userCompactions: row.user_compaction_count,
    },
  };
  yield { kind: "result", result, place };
  yield* stepRecords({ episode: task, ...transcript }, place);
}
