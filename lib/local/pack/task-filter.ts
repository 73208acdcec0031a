import { z } from "zod";
import { Cause, Dispute, LostAt, Miss } from "@/lib/core/bundle";
import { correctedCause, isAmong, type NotedRow } from "./noted-rows";
import { STATUSES } from "./schema";

export const TaskFilter = z.object({
  track: z.string().optional(),
  status: z.enum(STATUSES).optional(),
  ability: z.string().optional(),
  episode: z.string().optional(),
  cause: Cause.optional(),
  miss: Miss.optional(),
  /** Where `match` and the upload's judge disagree, the one that accepts the answer. */
  dispute: Dispute.optional(),
  /** The stage of the funnel that lost a needed fact. */
  lostAt: LostAt.optional(),
  /** The step that the cause names. */
  causeStep: z.coerce.number().int().optional(),
  trial: z.coerce.number().int().optional(),
  /** `name:value` */
  slice: z.string().regex(/:/, "expected name:value").optional(),
  /** Text to find in the id, question, gold, answer or note and, given a search index, in what was retrieved. */
  q: z.string().max(200).optional(),
  /** Only the tasks that the run's owner has written a note on. */
  noted: z.literal("true").optional(),
});
export type TaskFilter = z.infer<typeof TaskFilter>;

/** With notes, `cause` means the corrected cause, and `q` looks in their text too. */
export type WithNotes = { notes?: readonly NotedRow[] };

const METRIC_SORT = "scores.";

export const TaskQuery = TaskFilter.extend({
  /** A column, or `scores.` and a metric's id. */
  sort: z
    .union([
      z.enum(["n", "id", "episode", "ability", "status", "score", "miss", "cause", "causeStep"]),
      z.templateLiteral([METRIC_SORT, z.string().regex(/^[\w.^-]{1,80}$/)]),
    ])
    .default("n"),
  order: z.enum(["asc", "desc"]).default("asc"),
  page: z.coerce.number().int().min(1).default(1),
  size: z.coerce.number().int().min(1).max(500).default(50),
});
export type TaskQuery = z.infer<typeof TaskQuery>;

export type TaskOrder = Pick<TaskQuery, "sort" | "order">;

export function sortKeyOf(sort: TaskOrder["sort"], notes: WithNotes["notes"] = []): string {
  // The one value that is written into SQL, so it is checked again here, whoever built the query.
  const checked = TaskQuery.shape.sort.parse(sort);
  if (checked === "cause") return correctedCause(notes);
  if (["id", "episode", "ability"].includes(checked)) return `numbers_padded(${checked})`;
  return checked.startsWith(METRIC_SORT) ? `(scores ->> '$."${checked.slice(METRIC_SORT.length)}"')` : checked;
}

/** Rows without a value come last in either order, and ties stay in the order of the upload. */
export function orderOf({ sort, order, notes }: TaskOrder & WithNotes, backwards = false): string {
  const direction = (order === "asc") === backwards ? "DESC" : "ASC";
  if (sort === "n") return `n ${direction}`;
  return `${sortKeyOf(sort, notes)} ${direction} ${backwards ? "NULLS FIRST, n DESC" : "NULLS LAST, n"}`;
}

/** Every word must occur, and the last may be unfinished. Quoted, so that none is read as FTS5 syntax. */
function searchPhrases(text: string): string | null {
  // FTS5 cannot split scripts that put no spaces between words.
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(text)) return null;
  const phrases = text.split(/\s+/).flatMap((chunk) => chunk.match(/[\p{L}\p{N}\p{M}]+/gu)?.join(" ") ?? []);
  if (phrases.length === 0) return null;
  return phrases.map((phrase) => `"${phrase}"`).join(" ") + (/\S{3}$/.test(phrases.at(-1) ?? "") ? "*" : "");
}

const EQUAL_COLUMNS = [
  "track",
  "status",
  "ability",
  "episode",
  "cause",
  "miss",
  "dispute",
  "lostAt",
  "causeStep",
  "trial",
] as const;

/** Whether `task_count` has every column that the filter looks at. */
export const isRolledUp = ({
  episode,
  causeStep,
  trial,
  slice,
  q,
  noted,
  cause,
  notes,
}: TaskFilter & WithNotes): boolean =>
  (episode ?? causeStep ?? trial ?? slice ?? q ?? noted) === undefined && !(cause && notes?.length);

/** A filter as SQL. Every value that a user gave is a bound parameter. */
export function whereOf(
  filter: TaskFilter & WithNotes,
  searchable: boolean,
): { where: string; values: (string | number)[] } {
  const { notes = [], q } = filter;
  const conditions: [sql: string, ...values: (string | number)[]][] = EQUAL_COLUMNS.flatMap((column) => {
    const value = filter[column];
    return value === undefined ? [] : [[`${column === "cause" ? correctedCause(notes) : column} = ?`, value]];
  });
  if (filter.slice) {
    const [name = "", ...value] = filter.slice.split(":");
    conditions.push(["EXISTS (SELECT 1 FROM json_each(slices) WHERE key = ? AND value = ?)", name, value.join(":")]);
  }
  if (filter.noted) conditions.push([isAmong(notes)]);
  if (q) {
    const phrases = searchable ? searchPhrases(q) : null;
    const inTask = phrases
      ? "n IN (SELECT rowid FROM search.task_text(?))"
      : "concat_ws(' ', id, question, gold, answer) LIKE ? ESCAPE '\\'";
    const found = notes.filter(({ text }) => text.toLowerCase().includes(q.toLowerCase()));
    conditions.push([
      found.length ? `(${inTask} OR ${isAmong(found)})` : inTask,
      phrases ?? `%${q.replace(/[\\%_]/g, "\\$&")}%`,
    ]);
  }
  return {
    where: conditions.map(([sql]) => sql).join(" AND ") || "1",
    values: conditions.flatMap(([, ...values]) => values),
  };
}
