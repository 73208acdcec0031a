import { z } from "zod";
import { Trust } from "@/lib/core/bundle";
import { type Board, type Row, rowsOf } from "./board";
import { figureOf } from "./entry";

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

function matches({ entry }: Row, { metric }: Board, { reasoner, organization, trust, q }: BoardQuery): boolean {
  const text = [entry.system, entry.reasoner, entry.organization].join("\n").toLowerCase();
  return (
    (!reasoner || entry.reasoner === reasoner) &&
    (!organization || entry.organization === organization) &&
    (!trust || entry.report.metrics[metric.id]?.trust === trust) &&
    (!q || text.includes(q.trim().toLowerCase()))
  );
}

function sortValue({ entry, gains }: Row, { metric }: Board, sort: string): string | number | null | undefined {
  const [kind, ...rest] = sort.split(".");
  const id = rest.join(".");
  if (kind === "metric") return figureOf(entry, id)?.value;
  if (kind === "ability") return figureOf(entry, metric.id, id)?.value;
  if (kind === "gain") return gains.find(({ baseline }) => baseline.kind === id)?.value;
  if (kind === "words") return entry.report.answerWords;
  return kind === "system" || kind === "reasoner" ? entry[kind] : undefined;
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
  const entries = rowsOf(board).map(({ entry }) => entry);
  const distinct = (values: (string | null | undefined)[]): string[] =>
    [...new Set(values.flatMap((value) => value ?? []))].sort();
  return {
    reasoner: distinct(entries.map(({ reasoner }) => reasoner)),
    organization: distinct(entries.map(({ organization }) => organization)),
    trust: distinct(entries.map(({ report }) => report.metrics[board.metric.id]?.trust)),
  };
}
