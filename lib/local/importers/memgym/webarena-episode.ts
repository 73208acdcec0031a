import { z } from "zod";
import {
  type BundleRecord,
  type Check,
  Id,
  type Message,
  messageText,
  type Place,
  type Result,
  Text,
} from "@/lib/core/bundle";
import type { UploadFile } from "@/lib/local/files";
import { Amount, incidental, Label, maybe, noticed, readAs } from "../foreign";
import { type Call, type Numbered, stepRecords } from "../transcript";
import { CallLog, Count, Crash, Flag, lacksTokens, lastEpisode, tokensOf, uncounted } from "./memory-log";
import { entriesOf, type InView, SUMMARY_MARK } from "./view";

/** A `result.json`, or a row of the summary. */
export const WebRow = z.object({
  example_id: maybe(Id),
  task_id: maybe(Id),
  app_name: Label,
  instruction: Label,
  reward: maybe(z.number()),
  success: Flag,
  baseline_success: Flag,
  error: Crash,
  max_steps_reached: Flag,
  compaction_count: Count,
  wall_time_seconds: Amount,
  memory_stats: incidental(z.object({ model_type: Label })),
  prefix_info: incidental(z.object({ prefix_applied: Flag })),
  smart_replay_info: incidental(z.object({ smart_replay_applied: Flag })),
});
export type WebRow = z.infer<typeof WebRow>;

/** A shortened view, as it was sent. Its last item is the newest page, which is not yet a message. */
const Context = z
  .array(incidental(z.object({ role: z.string(), content: z.string() })))
  .transform((items) => items.flatMap((message) => message ?? []));

const WebStep = z.object({
  observation: incidental(z.object({ url: Label, title: Label, accessibility_tree: Label, screenshot_b64: Label })),
  action: incidental(Text),
  info: incidental(
    z.object({ error: Label, verifier: maybe(z.object({ success: z.boolean(), reason: Label, error: Label })) }),
  ),
  memory_action: maybe(
    CallLog.extend({ tokens: Count, forgotten_events: Count }).transform(({ tokens, ...log }) => ({
      ...log,
      filtered_tokens: tokens,
    })),
  ),
  context: incidental(Context),
  reasoning_action: incidental(z.object({ mode: Label })),
});
type WebStep = z.infer<typeof WebStep>;
const Trajectory = lastEpisode(z.object({ steps: z.array(WebStep) }));

/** A page is laid out as the agent's history holds it. */
function pageOf({ observation: page }: WebStep): Message {
  const text = [`URL: ${page?.url ?? ""}\nTitle: ${page?.title ?? ""}`, page?.accessibility_tree]
    .filter(Boolean)
    .join("\n\n");
  if (!page?.screenshot_b64) return { role: "user", content: text };
  const image = { type: "image_url", image_url: { url: `data:image/png;base64,${page.screenshot_b64}` } };
  return { role: "user", content: [{ type: "text", text }, image] };
}

/**
 * Finds each message of a view in the history, so that it is the same entry from step to step. Those before the summary
 * are the history's first. The rest are sought backwards from the newest page, since pages repeat.
 */
function viewOf(context: readonly Message[], texts: readonly string[], page: Numbered): InView[] {
  const summaryAt = context.findIndex(
    (message) => message.role === "user" && messageText(message).startsWith(SUMMARY_MARK),
  );
  const first = context
    .slice(0, summaryAt + 1)
    .map((message, index) => (index < summaryAt ? { message, index } : { message }));
  const latest = [page];
  let { index } = page;
  for (const message of context.slice(first.length).toReversed()) {
    const found = index > 0 ? texts.lastIndexOf(messageText(message), index - 1) : -1;
    index = found < 0 ? index - 1 : found;
    latest.push({ message, index });
  }
  return [...first, ...latest.reverse()];
}

function callOf(step: WebStep, texts: readonly string[], page: number): Call {
  const { memory_action: log, context, info, reasoning_action } = step;
  const replayed = reasoning_action?.mode;
  return {
    metadata: replayed || info?.error ? { replayed, error: info?.error } : undefined,
    tokens: log && tokensOf(log, Boolean(log.forgotten_events)),
    sent: context && { entries: () => entriesOf(viewOf(context, texts, { message: pageOf(step), index: page })) },
  };
}

/** The verifier runs only when the agent ends the episode, so running out of steps fails unverified. */
function checksOf(row: WebRow, steps: WebStep[]): Check[] {
  const verifier = steps.findLast(({ info }) => info?.verifier)?.info?.verifier;
  if (verifier) return [{ name: "Verifier", passed: verifier.success, detail: verifier.reason ?? verifier.error }];
  return steps.length && row.max_steps_reached ? [{ name: "Ended within the step limit", passed: false }] : [];
}

const DIFFICULTIES: Partial<Record<string, string>> = { e: "easy", m: "medium", h: "hard" };

export type WebEpisode = { app: string; id: string; row?: WebRow; place: Place; trajectory?: UploadFile };

export async function* webEpisodeRecords(episode: WebEpisode): AsyncGenerator<BundleRecord> {
  const { app, id, row, place, trajectory } = episode;
  const task = `${app}/${id}`;
  const steps = (await readAs(Trajectory, trajectory))?.steps ?? [];
  const difficulty = DIFFICULTIES[/^task_([emh])\d/.exec(id)?.[1] ?? ""];
  const success = row?.success ?? row?.baseline_success;
  const logs = steps.flatMap(({ memory_action }) => memory_action ?? []);
  const isUncounted = logs.some(lacksTokens) || (Boolean(row?.compaction_count) && logs.length === 0);
  if (isUncounted) yield noticed({ ...uncounted, track: "webarena" }, place);
  const result: Result = {
    task,
    track: "webarena",
    episode: task,
    slices: difficulty ? { app, difficulty } : { app },
    question: row?.instruction,
    reward: row?.reward ?? (success === undefined ? undefined : Number(success)),
    error: row?.error,
    checks: row && checksOf(row, steps),
    usage: { seconds: row?.wall_time_seconds },
    unmeasured: isUncounted ? ["compression"] : undefined,
    metadata: { compactions: row?.compaction_count },
  };
  yield { kind: "result", result, place };

  const messages = steps.flatMap((step) => [pageOf(step), { role: "assistant", content: step.action }]);
  const texts = messages.map(messageText);
  const calls = new Map(steps.map((step, at) => [2 * at + 1, callOf(step, texts, 2 * at)]));
  const viewsKnown = steps.every(({ memory_action, context }) => context || !memory_action?.was_compacted);
  const inHistory = viewsKnown ? () => true : undefined;
  yield* stepRecords({ episode: task, messages, calls, inHistory }, { file: trajectory?.path ?? null });
}
