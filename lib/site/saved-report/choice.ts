import { Cause, Miss } from "@/lib/core/bundle";
import { type Change, changeOf } from "@/lib/core/comparison";
import { groupBy } from "@/lib/core/stats/group-by";
import { movesOn, rowBehind, type Side } from "@/lib/local/comparison";
import type { NotedRow, TaskFilter, TaskOrder, TaskRow } from "@/lib/local/pack";
import { Refusal } from "@/lib/site/store/refusal";
import { MOST_REPORTED_TASKS } from "./limits";

export type ReportedSide = Side & { notes?: readonly NotedRow[] };

/** Ids win over a filter. With neither, or with a filter on the track alone, the report chooses. */
export type Choice = { tasks?: readonly string[]; filter?: TaskFilter; sorting?: TaskOrder };

export type Chosen = { side: ReportedSide; row: TaskRow };

export type Reason =
  | { by: "id" }
  | { by: "filter"; filter: TaskFilter }
  | { by: "cause"; cause: Cause }
  | { by: "miss"; miss: Miss }
  | { by: "change"; change: Change };

/** Some of the `total` tasks that have one reason to be shown. `side` is null where they may be of any run. */
export type Group = { reason: Reason; side: ReportedSide | null; total: number; tasks: Chosen[] };

const UPLOAD_ORDER: TaskOrder = { sort: "n", order: "asc" };
const OF_EACH_KIND = 3;
const OF_EACH_CHANGE: [Change, number][] = [
  ["broken", 6],
  ["fixed", 3],
  ["still-failing", 3],
];

/** Positions spread evenly over a list, since its first few tasks are all of one episode. */
function spread(length: number, wanted: number): number[] {
  const count = Math.min(length, wanted);
  return Array.from({ length: count }, (_, at) => Math.floor(((at + 0.5) * length) / count));
}

/** A few failures of each cause or, where no cause is known, of each kind of wrong. */
function byKind(side: ReportedSide, track: string | undefined): Group[] {
  const { pack, notes } = side;
  if (!pack) return [];
  const groupOf = (reason: Reason, kind: TaskFilter): Group => {
    const filter = { ...kind, track, status: "failed", notes } as const;
    const total = pack.count(filter);
    const rows = spread(total, OF_EACH_KIND).flatMap(
      (at) => pack.page({ ...filter, ...UPLOAD_ORDER, page: at + 1, size: 1 }).rows,
    );
    return { reason, side, total, tasks: rows.map((row) => ({ side, row })) };
  };
  const largestFirst = (groups: Group[]): Group[] =>
    groups.filter(({ total }) => total > 0).sort((a, b) => b.total - a.total);
  const known = Cause.options.filter((cause) => cause !== "unknown");
  const causes = largestFirst(known.map((cause) => groupOf({ by: "cause", cause }, { cause })));
  const misses = causes.length ? [] : largestFirst(Miss.options.map((miss) => groupOf({ by: "miss", miss }, { miss })));
  // A failed episode of an agent has neither a cause nor a kind of wrong, and must still be shown.
  if (misses.length) return misses;
  return [...causes, ...largestFirst([groupOf({ by: "cause", cause: "unknown" }, { cause: "unknown" })])];
}

/** Tasks that a run broke, fixed and still fails. Each cell of the table of moves has its turn, the largest first. */
function byChange(reference: Side, side: ReportedSide, wanted: string | undefined, room: number): Group[] {
  if (side.report.benchmark !== reference.report.benchmark) return [];
  const tracks = side.report.tracks.map(({ track }) => track).filter((track) => track === (wanted ?? track));
  const moves = tracks.flatMap((track) => movesOn(reference, side, track)?.map((move) => ({ track, move })) ?? []);
  const changed = groupBy(moves, ({ move }) => changeOf(move));
  const usual = OF_EACH_CHANGE.reduce((sum, [, count]) => sum + count, 0);
  let left = room;
  return OF_EACH_CHANGE.flatMap(([change, most]): Group | [] => {
    const all = changed.get(change) ?? [];
    const count = Math.min(left, most, all.length, Math.ceil((most * room) / usual));
    if (count === 0) return [];
    left -= count;
    const cells = [...groupBy(all, ({ move }) => `${move.from} ${move.to}`).values()].sort(
      (a, b) => b.length - a.length,
    );
    const turns = cells.flatMap((cell) => spread(cell.length, count).map((at, turn) => ({ turn, found: cell[at] })));
    const tasks = turns
      .sort((a, b) => a.turn - b.turn)
      .slice(0, count)
      .flatMap(({ found }) => (found && rowBehind(side, found.track, found.move.task)) ?? [])
      .map((row) => ({ side, row }));
    return { reason: { by: "change", change }, side, total: all.length, tasks };
  });
}

function byFilter(side: ReportedSide, given: TaskFilter, sorting: TaskOrder, size: number): Group[] {
  const filter = { status: "failed", ...given } as const;
  const found = side.pack?.page({ ...filter, ...sorting, notes: side.notes, page: 1, size });
  if (!found) return [];
  return [
    { reason: { by: "filter", filter }, side, total: found.total, tasks: found.rows.map((row) => ({ side, row })) },
  ];
}

function byId(sides: readonly ReportedSide[], ids: readonly string[], wanted: string | undefined): Group {
  const tooMany = `A report holds up to ${MOST_REPORTED_TASKS} tasks, counting each run's apart. Name fewer.`;
  if (ids.length > MOST_REPORTED_TASKS) throw new Refusal("invalid", tooMany);
  if (sides.every(({ pack }) => !pack))
    throw new Refusal("forbidden", "A hidden key graded this run, so its tasks are not shown.");
  const tasks = ids.flatMap((id) => {
    const found = sides.flatMap((side) => {
      const tracks = new Set(side.pack?.rowsWithId(id).map(({ track }) => track));
      const rows = [...tracks].flatMap((track) => (track === (wanted ?? track) && rowBehind(side, track, id)) || []);
      return rows.map((row) => ({ side, row }));
    });
    if (found.length > 0) return found;
    const [example] = sides.flatMap(({ pack }) => pack?.page({ ...UPLOAD_ORDER, page: 1, size: 1 }).rows ?? []);
    throw new Refusal("not-found", `There is no task "${id}".${example ? ` Ids here look like "${example.id}".` : ""}`);
  });
  if (tasks.length > MOST_REPORTED_TASKS) throw new Refusal("invalid", tooMany);
  return { reason: { by: "id" }, side: null, total: tasks.length, tasks };
}

/** The tasks that a report shows. With several runs they come from the others, and the reference stands beside each. */
export function chooseTasks(reference: ReportedSide, others: readonly ReportedSide[], choice: Choice): Group[] {
  const { tasks = [], filter = {}, sorting = UPLOAD_ORDER } = choice;
  const { track, ...narrowing } = filter;
  const subjects = others.length ? others : [reference];
  const room = Math.floor(MOST_REPORTED_TASKS / subjects.length);
  if (tasks.length) return [byId(subjects, [...new Set(tasks)], track)];
  if (Object.keys(narrowing).length || sorting.sort !== "n")
    return subjects.flatMap((side) => byFilter(side, filter, sorting, room));
  return others.length ? others.flatMap((side) => byChange(reference, side, track, room)) : byKind(reference, track);
}
