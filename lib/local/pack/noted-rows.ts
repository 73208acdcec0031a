import { Cause } from "@/lib/core/bundle";
import type { TaskRow } from "./schema";

/** An owner's note with the row that it is on. Notes are no part of a pack, but its filters and counts heed them. */
export type NotedRow = { row: TaskRow; cause: Cause | null; text: string };

/** Only a failure has a cause to correct. */
export const correctionsIn = (notes: readonly NotedRow[]): NotedRow[] =>
  notes.filter(({ row, cause }) => row.status === "failed" && cause !== null && cause !== row.cause);

/** SQL for "the row is one of these". Positions are whole numbers, so they can be written into it. */
export const isAmong = (notes: readonly NotedRow[]): string => `n IN (${notes.map(({ row }) => Math.trunc(row.n))})`;

/** SQL for a row's cause, as its owner has corrected it. */
export function correctedCause(notes: readonly NotedRow[]): string {
  const corrections = correctionsIn(notes);
  const cases = Cause.options.flatMap((cause) => {
    const rows = corrections.filter((note) => note.cause === cause);
    return rows.length ? `WHEN ${isAmong(rows)} THEN '${cause}'` : [];
  });
  return cases.length ? `(CASE ${cases.join(" ")} ELSE cause END)` : "cause";
}
