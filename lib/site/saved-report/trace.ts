import type { StepOutline } from "@/lib/core/trace";
import type { NotedRow, Pack, TaskDetail, TaskRow } from "@/lib/local/pack";
import type { Excerpt, MemoryRow, Turn } from "@/lib/site/api/episodes";
import { cut } from "@/lib/site/explorer/excerpt";
import { hasReward, withRedoneChecks } from "@/lib/site/explorer/graded-task";
import { markerOf } from "@/lib/site/explorer/marker";
import { memoryOf } from "@/lib/site/explorer/memory-rows";
import { type Noun, nounOf } from "@/lib/site/explorer/noun";
import { type RetrievedItem, retrievedOf } from "@/lib/site/explorer/retrieved";
import { turnsOf } from "@/lib/site/explorer/transcript";
import { LONGEST_CONTEXT, LONGEST_EVIDENCE, MOST_TRACE_ROWS } from "./limits";

/** A few of the `total` rows of a list. */
export type Part<Row> = { rows: Row[]; total: number };

/** A task with the part of its episode that explains it. */
export type Trace = {
  task: TaskDetail;
  note: NotedRow | undefined;
  noun: Noun;
  /** The step that told the fact. Where none is known, a trajectory has its last. */
  said: (Part<Turn> & { step: StepOutline }) | null;
  /** What changed in memory at the step that the cause names, or else where the fact was told. */
  memory: (Part<MemoryRow> & { step: StepOutline; allPinned: boolean }) | null;
  retrieved: Part<RetrievedItem> | null;
};

const isMarked = ({ pieces }: Excerpt): boolean => pieces.some(({ marked }) => marked);

/** Cuts a text further. Stretches that were cut before keep their count. */
const shorter = (excerpt: Excerpt): Excerpt =>
  cut(excerpt.pieces, undefined, isMarked(excerpt) ? LONGEST_EVIDENCE : LONGEST_CONTEXT);

/** The wanted rows and those nearest to them, in their order. With none wanted, those at `fallback`. */
function around<Row>(rows: readonly Row[], isWanted: (row: Row) => boolean, fallback = 0): Row[] {
  const wanted = rows.flatMap((row, at) => (isWanted(row) ? at : []));
  const distanceOf = (at: number): number =>
    Math.min(...(wanted.length ? wanted : [fallback]).map((place) => Math.abs(place - at)));
  return rows
    .map((row, at) => ({ row, at, distance: distanceOf(at) }))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MOST_TRACE_ROWS)
    .sort((a, b) => a.at - b.at)
    .map(({ row }) => row);
}

function saidAt(pack: Pack, task: TaskDetail, step: StepOutline): Trace["said"] {
  const messages = pack.step(task.episode ?? "", task.trial, step.step)?.step.messages ?? [];
  if (messages.length === 0) return null;
  const { rows } = turnsOf(messages, { turn: undefined, evidence: task.task.evidence ?? [], marker: markerOf(task) });
  const shown = around(rows, ({ evidence, texts }) => evidence || texts.some(isMarked), rows.length - 1);
  const shortened = shown.map((turn) => ({
    ...turn,
    texts: turn.texts.slice(0, MOST_TRACE_ROWS).map(shorter),
    calls: turn.calls.slice(0, MOST_TRACE_ROWS).map((call) => ({ ...call, value: shorter(call.value) })),
  }));
  return { step, rows: shortened, total: messages.length };
}

function memoryAt(pack: Pack, task: TaskDetail, step: StepOutline): Trace["memory"] {
  const detail = pack.step(task.episode ?? "", task.trial, step.step);
  if (!detail) return null;
  const { rows, kept, total, allPinned } = memoryOf(detail, { memory: "changes" }, markerOf(task));
  // An entry that did not change matters where it holds the fact, or the stale value.
  const held = kept.filter(({ text }) => isMarked(text));
  const shown = around([...held, ...rows], ({ text }) => isMarked(text));
  return {
    step,
    rows: shown.map((row) => ({ ...row, text: shorter(row.text) })),
    total: total + held.length,
    allPinned,
  };
}

function retrievedFor(task: TaskDetail): Trace["retrieved"] {
  if (task.result?.retrieved === undefined) return null;
  const { items, total } = retrievedOf(task);
  const rows = around(items, ({ excerpt }) => isMarked(excerpt));
  return { rows: rows.map((item) => ({ ...item, excerpt: shorter(item.excerpt) })), total };
}

export function traceOf(pack: Pack, row: TaskRow, notes: readonly NotedRow[] = []): Trace {
  const task = withRedoneChecks(pack.detail(row));
  const episode = row.episode === null ? null : pack.episode(row.episode, row.trial);
  const outline = episode?.outline ?? [];
  const stepAt = (number: number | null | undefined): StepOutline | undefined =>
    outline.find(({ step }) => step === number);
  const { facts, fact, step: blamed } = task.diagnosis ?? {};
  const told =
    stepAt(facts?.[fact ?? 0]?.lifeline.told ?? task.task.facts?.[0]?.step) ??
    (hasReward(task) ? outline.at(-1) : undefined);
  const changed = episode?.hasSnapshots ? (stepAt(blamed) ?? told) : undefined;
  return {
    task,
    note: notes.find((note) => note.row.n === row.n),
    noun: nounOf(pack),
    said: told ? saidAt(pack, task, told) : null,
    memory: changed ? memoryAt(pack, task, changed) : null,
    retrieved: retrievedFor(task),
  };
}
