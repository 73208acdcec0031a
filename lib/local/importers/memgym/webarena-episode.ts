import { z } from "zod";
import { type BundleRecord, type Check, Id, type Message, type Place, type Result, Text } from "@/lib/core/bundle";
import type { UploadFile } from "@/lib/local/files";
import { Amount, incidental, Label, maybe, readAs } from "../foreign";
import { type Call, SUMMARY_PREFIX, stepRecords } from "../transcript";
import { CallLog, lastEpisode, tokensOf } from "./memory-log";

const Flag = incidental(z.boolean());

/** A `result.json`, or a row of the summary. */
export const WebRow = z.object({
  example_id: maybe(Id),
  task_id: maybe(Id),
  app_name: Label,
  instruction: Label,
  reward: maybe(z.number()),
  success: Flag,
  baseline_success: Flag,
  error: maybe(z.string()),
  max_steps_reached: Flag,
  compaction_count: Amount,
  wall_time_seconds: Amount,
  memory_stats: incidental(z.object({ model_type: Label, keep_first: Amount })),
  prefix_info: incidental(z.object({ prefix_applied: Flag })),
  smart_replay_info: incidental(z.object({ smart_replay_applied: Flag })),
});
export type WebRow = z.infer<typeof WebRow>;

/** Of the whole view that each step repeats, only the summary is kept. */
const SummaryInContext = z.array(incidental(z.object({ content: z.string().startsWith(SUMMARY_PREFIX) })));

const WebStep = z.object({
  observation: incidental(z.object({ url: Label, title: Label, accessibility_tree: Label, screenshot_b64: Label })),
  action: incidental(Text),
  info: incidental(
    z.object({ error: Label, verifier: maybe(z.object({ success: z.boolean(), reason: Label, error: Label })) }),
  ),
  memory_action: maybe(
    CallLog.extend({
      tokens: Amount,
      view_size: Amount,
      raw_size: Amount,
      forgotten_events: Amount,
      messages_before: Amount,
      condensation_event: incidental(z.object({ summary_text: z.string() })),
    }),
  ),
  context: incidental(SummaryInContext),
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

/** The history grows by a page and an action each step, and a view's size tells how much of it is gone. */
function callOf(
  { memory_action: log, context, info, reasoning_action }: WebStep,
  keepFirst: number,
  { gone, history }: { gone: number; history: number },
): Call {
  const replayed = reasoning_action?.mode;
  const metadata = replayed || info?.error ? { replayed, error: info?.error } : undefined;
  if (!log) return { metadata };
  const { forgotten_events: forgotten, raw_size: raw, view_size: view } = log;
  const tokens = tokensOf({ ...log, filtered_tokens: log.tokens }, Boolean(forgotten));
  if (!forgotten) return { tokens, metadata };
  const summary =
    log.condensation_event?.summary_text ?? context?.find(Boolean)?.content.slice(SUMMARY_PREFIX.length) ?? "";
  // A strategy that condenses the whole history afresh, as structured_summary does, counts all that it ever forgot.
  const inAll = (log.messages_before ?? 0) >= history ? forgotten : gone + forgotten;
  const end = keepFirst + (raw !== undefined && view !== undefined ? raw - view + 1 : inAll);
  return { tokens, metadata, condensation: { start: keepFirst, end, summary, offset: keepFirst } };
}

/** The verifier runs only when the agent ends the episode, so running out of steps fails unverified. */
function checksOf(row: WebRow, steps: WebStep[]): Check[] {
  const verifier = steps.findLast(({ info }) => info?.verifier)?.info?.verifier;
  if (verifier) return [{ name: "Verifier", passed: verifier.success, detail: verifier.reason ?? verifier.error }];
  return steps.length && row.max_steps_reached ? [{ name: "Ended within the step limit", passed: false }] : [];
}

const DIFFICULTIES: Partial<Record<string, string>> = { e: "easy", m: "medium", h: "hard" };

export type WebEpisode = { app: string; id: string; row?: WebRow; place: Place; trajectory?: UploadFile };

export async function* webEpisodeRecords(episode: WebEpisode, keepFirst: number): AsyncGenerator<BundleRecord> {
  const { app, id, row, place, trajectory } = episode;
  const task = `${app}/${id}`;
  const steps = (await readAs(Trajectory, trajectory))?.steps ?? [];
  const difficulty = DIFFICULTIES[/^task_([emh])\d/.exec(id)?.[1] ?? ""];
  const success = row?.success ?? row?.baseline_success;
  const result: Result = {
    task,
    track: "webarena",
    episode: task,
    slices: difficulty ? { app, difficulty } : { app },
    question: row?.instruction,
    reward: row?.reward ?? (success === undefined ? undefined : Number(success)),
    error: row?.error === undefined ? undefined : row.error || "The episode crashed.",
    checks: row && checksOf(row, steps),
    usage: { seconds: row?.wall_time_seconds },
    metadata: { compactions: row?.compaction_count },
  };
  yield { kind: "result", result, place };

  const first = row?.memory_stats?.keep_first ?? keepFirst;
  const calls = new Map<number, Call>();
  let gone = 0;
  for (const [index, step] of steps.entries()) {
    const call = callOf(step, first, { gone, history: 2 * index + 1 });
    if (call.condensation) gone = call.condensation.end - first;
    calls.set(2 * index + 1, call);
  }
  const messages = steps.flatMap((step) => [pageOf(step), { role: "assistant", content: step.action }]);
  const rangesKnown = gone > 0 || !steps.some(({ memory_action }) => memory_action?.was_compacted);
  const inHistory = rangesKnown ? () => true : undefined;
  yield* stepRecords({ episode: task, messages, calls, inHistory }, { file: trajectory?.path ?? null });
}
