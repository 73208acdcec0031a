import type { Pack, TaskRow } from "@/lib/local/pack";

// A task's id and track can differ between two scorings of one upload: a key brings its own ids, and an owner can correct
// the track or the id column. What was asked and answered, and where in the upload, tells which task it is.

export type TaskAddress = { track: string; task: string; trial: number };

export const addressOfRow = ({ track, id, trial }: TaskRow): TaskAddress => ({ track, task: id, trial });

export const rowAt = (pack: Pack, { track, task, trial }: TaskAddress): TaskRow | undefined =>
  pack.rowsWithId(task).find((row) => row.track === track && row.trial === trial);

const plain = (text: string | null): string => (text ?? "").toLowerCase().replace(/\s+/g, " ").trim();

/** Undefined where either row lacks the text. */
const agree = (a: string | null, b: string | null): boolean | undefined =>
  plain(a) && plain(b) ? plain(a) === plain(b) : undefined;

const readsTheSame = (a: TaskRow, b: TaskRow): boolean =>
  agree(a.question, b.question) !== false && plain(a.answer) === plain(b.answer);

/** How much speaks for two rows being one task, or 0 if too little does. */
function likeness(old: TaskRow, row: TaskRow): number {
  if (old.trial !== row.trial) return 0;
  const [question, answer] = [agree(old.question, row.question), agree(old.answer, row.answer)];
  const [sameId, samePlace] = [old.id === row.id, old.n === row.n];
  const byId = sameId && (question !== false || answer === true);
  const byText = question ? answer || samePlace : question === undefined && answer && samePlace;
  if (!byId && !byText) return 0;
  // The question counts most, then the id, the answer, the place in the upload and the track.
  const weights = [question && 8, sameId && 5, answer && 4, samePlace && 2, old.track === row.track && 1];
  // Of questions that are asked twice, the nearer one wins.
  return weights.reduce<number>((sum, weight) => sum + (weight || 0), 1 / (2 + Math.abs(old.n - row.n)));
}

/** Finds rows of one pack in another of the same run, in one pass at most. A task that it lacks is left out. */
export function sameTasks(from: Pack, rows: readonly TaskRow[], to: Pack): Map<TaskRow, TaskRow> {
  const found = new Map<TaskRow, TaskRow>();
  const cluesOf = (row: TaskRow): string[] => [
    `id ${row.id}`,
    `n ${row.n}`,
    `question ${plain(row.question) || row.n}`,
  ];
  const wanted = new Map<string, TaskRow[]>();
  for (const old of rows) {
    const unmoved = rowAt(to, addressOfRow(old));
    if (unmoved && readsTheSame(old, unmoved)) found.set(old, unmoved);
    else for (const clue of cluesOf(old)) wanted.get(clue)?.push(old) ?? wanted.set(clue, [old]);
  }
  const best = new Map<TaskRow, number>();
  for (const row of wanted.size ? to.rows() : []) {
    for (const old of cluesOf(row).flatMap((clue) => wanted.get(clue) ?? [])) {
      const score = likeness(old, row);
      if (score <= (best.get(old) ?? 0)) continue;
      // A row that was there before, just as it is now, is another task that merely looks alike.
      const before = rowAt(from, addressOfRow(row));
      if (before && readsTheSame(before, row)) continue;
      best.set(old, score);
      found.set(old, row);
    }
  }
  return found;
}
