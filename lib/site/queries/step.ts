import type { Pack, StepDetail, TaskDetail, TaskRow } from "@/lib/local/pack";
import type { StepQuery, StepReply } from "@/lib/site/api/episodes";
import { fieldsOf } from "@/lib/site/explorer/excerpt";
import { markerOf } from "@/lib/site/explorer/marker";
import { memoryOf } from "@/lib/site/explorer/memory-rows";
import { probeOf, turnsOf } from "@/lib/site/explorer/transcript";
import { Refusal } from "@/lib/site/store/refusal";
import { packOf } from "./pack";
import type { RunView } from "./run";

export type TaskName = { task?: string; track?: string; trial?: number };

/** Where the track or the trial is not given, the first is taken. */
export function findTask(pack: Pack, { task, track, trial }: TaskName): TaskRow | undefined {
  const rows = (task === undefined ? [] : pack.rowsWithId(task)).filter(
    (row) => row.track === (track ?? row.track) && row.trial === (trial ?? row.trial),
  );
  return rows.find((row) => row.trial === 0) ?? rows[0];
}

export async function taskDetail(run: RunView, name: TaskName): Promise<TaskDetail> {
  const pack = await packOf(run);
  const row = findTask(pack, name);
  if (!row) throw new Refusal("not-found", "This run has no such task. Check its id, track and trial.");
  return pack.detail(row);
}

export async function stepDetail(
  run: RunView,
  episode: string,
  trial: number | undefined,
  step: number,
): Promise<StepDetail> {
  const detail = (await packOf(run)).step(episode, trial ?? 0, step);
  if (!detail) throw new Refusal("not-found", "This run has no such step. Check the episode, trial and number.");
  return detail;
}

/** One step, ready to show: cut to a size that any browser takes at once, with what matters marked. */
export async function stepReply(run: RunView, episode: string, number: number, query: StepQuery): Promise<StepReply> {
  const pack = await packOf(run);
  const detail = await stepDetail(run, episode, query.trial, number);
  const row = findTask(pack, { ...query, trial: query.trial ?? 0 });
  const task = row && pack.detail(row);
  const wanted = { ...query, diagnosis: task?.diagnosis };
  const { messages = [], world, metadata, probe } = detail.step;
  return {
    step: number,
    messages: turnsOf(messages, { turn: query.turn, evidence: task?.task.evidence ?? [], marker: markerOf(wanted) }),
    world: fieldsOf(world, "step.world"),
    metadata: fieldsOf(metadata, "step.metadata"),
    probe: probeOf(probe, run.scoring?.manifest.probe?.vocabulary),
    memory: memoryOf(detail, query, markerOf(wanted)),
  };
}
