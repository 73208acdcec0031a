import { z } from "zod";
import { Trust } from "@/lib/core/bundle";
import { type Board, type Row, rowsOf } from "./board";
import { figureOf } from "./contender";

const Text = z.string().max(200).optional();

/** All that the address of a board, of its API route or of an export can say. */
export const BoardQuery = z.object({
  metric: Text.describe("The metric to rank by. The track's default if absent."),
  ability: Text.describe("Ranks by this ability alone."),
  reasoner: Text,
  organization: Text,
  trust: Trust.optional(),
  q: Text.describe("Text to find in the system, reasoner or organisation."),
  sort: Text.describe("system, reasoner, words, metric.ID, ability.ID or gain.KIND. By the figure if absent."),
  order: z.enum(["asc", "desc"]).optional(),
  at: Text.describe("The id of a permanent link."),
});
export type BoardQuery = z.infer<typeof BoardQuery>;

function matches({ contender }: Row, { metric }: Board, { reasoner, organization, trust, q }: BoardQuery): boolean {
  const text = [contender.system, contender.reasoner, contender.organization].join("\n").toLowerCase();
  return (
    (!reasoner || contender.reasoner === reasoner) &&
    (!organization || contender.organization === organization) &&
    (!trust || contender.report.metrics[metric.id]?.trust === trust) &&
    (!q || text.includes(q.trim().toLowerCase()))
  );
}

function sortValue({ contender, gains }: Row, { metric }: Board, sort: string): string | number | null | undefined {
  const [kind, ...rest] = sort.split(".");
  const id = rest.join(".");
  if (kind === "metric") return figureOf(contender, id)?.value;
  if (kind === "ability") return figureOf(contender, metric.id, id)?.value;
  if (kind === "gain") return gains.find(({ baseline }) => baseline.kind === id)?.value;
  if (kind === "words") return contender.report.answerWords;
  return kind === "system" || kind === "reasoner" ? contender[kind] : undefined;
}

type Sortable = string | number | null | undefined;

/** Rows without a value come last in either order. */
export function sortedBy<Item>(items: readonly Item[], keyOf: (item: Item) => Sortable, order: "asc" | "desc"): Item[] {
  return items.toSorted((first, second) => {
    const [a, b] = [keyOf(first) ?? null, keyOf(second) ?? null];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const rising = typeof a === "number" && typeof b === "number" ? a - b : String(a).localeCompare(String(b), "en");
    return order === "asc" ? rising : -rising;
  });
}

/** Filters and sorts the rows. Ranks stay those of the whole cohort. */
export function narrowed<Whole extends Board>(board: Whole, query: BoardQuery): Whole {
  const { sort, order = "desc" } = query;
  const narrow = (rows: Row[]): Row[] => {
    const kept = rows.filter((row) => matches(row, board, query));
    return sort ? sortedBy(kept, (row) => sortValue(row, board, sort), order) : kept;
  };
  const cohorts = board.cohorts.map((cohort) => ({ ...cohort, rows: narrow(cohort.rows) }));
  return { ...board, cohorts: cohorts.filter(({ rows }) => rows.length), unscored: narrow(board.unscored) };
}

/** The values that a filter can offer. */
export function facetsOf(board: Board): { reasoner: string[]; organization: string[]; trust: string[] } {
  const contenders = rowsOf(board).map(({ contender }) => contender);
  const distinct = (values: (string | null | undefined)[]): string[] =>
    [...new Set(values.flatMap((value) => value ?? []))].sort();
  return {
    reasoner: distinct(contenders.map(({ reasoner }) => reasoner)),
    organization: distinct(contenders.map(({ organization }) => organization)),
    trust: distinct(contenders.map(({ report }) => report.metrics[board.metric.id]?.trust)),
  };
}
