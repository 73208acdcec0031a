import { z } from "zod";
import type { Metric } from "@/lib/core/benchmarks";
import { Trust } from "@/lib/core/bundle";
import { compareValues, fitsFilter, valueIn } from "@/lib/core/parameters";
import { groupBy } from "@/lib/core/stats/group-by";
import { wordsOf } from "./answer-length";
import { type Board, type Cohort, type Row, rowsOf } from "./board";
import { figureOf, isPartial } from "./contender";
import { leniencyOf } from "./judges";
import { memoized } from "./memoized";

const Text = z.string().max(200).optional();

/** All that the address of a board, of its API route or of an export can say. */
export const BoardQuery = z.object({
  metric: Text.describe("The metric to rank by. The track's default if absent."),
  ability: Text.describe("Ranks by this ability alone."),
  reasoner: Text,
  organization: Text,
  trust: Trust.optional(),
  param: z.string().max(2000).optional().describe("Only runs with these parameters, as in `budget=2000;seed=1`."),
  q: Text.describe("Text to find in the system, reasoner or organisation."),
  sort: Text.describe(
    "system, reasoner, words, leniency, metric.ID, ability.ID, gain.KIND or param.NAME. By the figure if absent.",
  ),
  order: z.enum(["asc", "desc"]).optional(),
  group: z.enum(["reasoner"]).optional().describe("Splits each cohort's rows by reasoner. Ranks stay the cohort's."),
  at: Text.describe("The id of a permanent link."),
});
export type BoardQuery = z.infer<typeof BoardQuery>;

function matches({ contender, name, metric }: Row, { reasoner, organization, trust, param, q }: BoardQuery): boolean {
  const text = [name, contender.reasoner, contender.organization].join("\n").toLowerCase();
  return (
    (!reasoner || contender.reasoner === reasoner) &&
    (!organization || contender.organization === organization) &&
    (!trust || contender.report.metrics[metric.id]?.trust === trust) &&
    fitsFilter(contender.parameters, param) &&
    (!q || text.includes(q.trim().toLowerCase()))
  );
}

function sortValue({ contender, name, metric, gains }: Row, { ability }: Board, kind: string, id: string): Sortable {
  if (kind === "metric") return figureOf(contender, id, ability)?.value;
  if (kind === "ability") return figureOf(contender, metric.id, id)?.value;
  if (kind === "gain") return gains.find(({ baseline }) => baseline.kind === id)?.value;
  if (kind === "words") return wordsOf(contender.report, ability);
  if (kind === "leniency") return leniencyOf(contender, ability);
  if (kind === "param") return valueIn(contender.parameters, id);
  if (kind === "system") return name;
  return kind === "reasoner" ? contender.reasoner : undefined;
}

/** A figure over only some of the tasks is never sorted among whole ones. It follows them, in either order. */
function sortedRows(rows: readonly Row[], board: Board, sort: string, order: Order): Row[] {
  const [kind = "", ...rest] = sort.split(".");
  const id = rest.join(".");
  const tierOf = (row: Row): number => {
    if ((sortValue(row, board, kind, id) ?? null) === null) return 2;
    const isOfTasks = !["system", "reasoner", "param"].includes(kind);
    return Number(isOfTasks && isPartial(row.contender, kind === "metric" ? id : row.metric.id));
  };
  return sortedBy(
    sortedBy(rows, (row) => sortValue(row, board, kind, id), order),
    tierOf,
    "asc",
  );
}

/** A table for each reasoner, in the order of their best runs. Runs that name none come last. */
function byReasoner(cohort: Cohort): Cohort[] {
  const groups = groupBy(cohort.rows, ({ contender }) => contender.reasoner?.toLowerCase() ?? null);
  return [...groups]
    .sort(([a], [b]) => Number(a === null) - Number(b === null))
    .map(([name, rows]) => ({
      ...cohort,
      id: JSON.stringify([cohort.id, name]),
      reasoner: rows[0]?.contender.reasoner,
      rows,
    }));
}

export type Order = "asc" | "desc";

export const bestFirst = (direction?: Metric["direction"]): Order => (direction === "lower" ? "asc" : "desc");

type Sortable = string | number | null | undefined;

/** Rows without a value come last in either order. */
export function sortedBy<Item>(items: readonly Item[], keyOf: (item: Item) => Sortable, order: Order): Item[] {
  return items.toSorted((first, second) => {
    const [a, b] = [keyOf(first) ?? null, keyOf(second) ?? null];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const rising = typeof a === "number" && typeof b === "number" ? a - b : compareValues(String(a), String(b));
    return order === "asc" ? rising : -rising;
  });
}

const narrowedBy = memoized(<Whole extends Board>(board: Whole, asked: string): Whole => {
  const query = BoardQuery.parse(JSON.parse(asked));
  const { sort, order = "desc" } = query;
  const narrow = (rows: Row[]): Row[] => {
    const kept = rows.filter((row) => matches(row, query));
    return sort ? sortedRows(kept, board, sort, order) : kept;
  };
  const tables = query.group ? board.cohorts.flatMap(byReasoner) : board.cohorts;
  const cohorts = tables.map((cohort) => ({ ...cohort, rows: narrow(cohort.rows) }));
  return { ...board, cohorts: cohorts.filter(({ rows }) => rows.length), unscored: narrow(board.unscored) };
});

/** Groups, filters and sorts the rows. Ranks stay those of the whole cohort. */
export const narrowed = <Whole extends Board>(board: Whole, query: BoardQuery): Whole =>
  narrowedBy(board, JSON.stringify(query, Object.keys(BoardQuery.shape)));

/** The values that a filter can offer. */
export const facetsOf = memoized((board: Board): { reasoner: string[]; organization: string[]; trust: string[] } => {
  const contenders = rowsOf(board).map(({ contender }) => contender);
  const distinct = (values: (string | null | undefined)[]): string[] =>
    [...new Set(values.flatMap((value) => value ?? []))].sort();
  return {
    reasoner: distinct(contenders.map(({ reasoner }) => reasoner)),
    organization: distinct(contenders.map(({ organization }) => organization)),
    trust: distinct(rowsOf(board).map(({ contender, metric }) => contender.report.metrics[metric.id]?.trust)),
  };
});
