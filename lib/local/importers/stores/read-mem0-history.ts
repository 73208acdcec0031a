import { readFileSync } from "node:fs";
import { z } from "zod";
import { InputError, parseAt } from "@/lib/core/bundle";
import { describeBytes, LIMITS, pastLimit, type UploadFile } from "@/lib/local/files";
import { type Database, isSqliteError, openDatabase } from "@/lib/local/sqlite";
import type { Write } from "./write";

export const isSqlite = (file: UploadFile): boolean =>
  file.opener() === "S" && file.start().startsWith("SQLite format 3\0");

const COLUMNS = ["memory_id", "new_memory", "event", "created_at", "updated_at"];
const Stamp = z.union([z.string(), z.number()]).nullable();
const Row = z.object({
  memory_id: z.coerce.string(),
  new_memory: z.coerce.string().nullable(),
  event: z.string(),
  created_at: Stamp,
  updated_at: Stamp,
  actor_id: z.coerce.string().nullish(),
});
const OPS: Partial<Record<string, Write["op"]>> = { ADD: "add", UPDATE: "update", DELETE: "delete" };

/** A copy in memory, so that SQLite writes no journal beside the user's file. */
function open(file: UploadFile): Database {
  if (file.size > LIMITS.documentBytes)
    throw pastLimit(
      { file: file.path },
      `${describeBytes(LIMITS.documentBytes)} on a database`,
      "Export it as JSON Lines.",
    );
  // These two bytes of the header ask for a write-ahead log, which a database in memory cannot have.
  return openDatabase(readFileSync(file.location).fill(1, 18, 20), { readonly: true });
}

/** The `history` table of mem0's `SQLiteManager`, whose rows are appended as things happen. It names no user. */
export function* writesInMem0History(file: UploadFile): Generator<Write> {
  const place = { file: file.path };
  const db = open(file);
  try {
    // A view or a computed column would run the uploader's own SQL, so only stored columns of a plain table are read.
    const isTable = db.prepare("SELECT 1 FROM pragma_table_list WHERE name = 'history' AND type = 'table'").get();
    const stored = isTable ? db.prepare("SELECT name FROM pragma_table_info('history')").pluck().all() : [];
    if (!COLUMNS.every((column) => stored.includes(column)))
      throw new InputError(place, "this database is not mem0's history.db.", "Export its memories as JSON or CSV.");
    const columns = stored.includes("actor_id") ? [...COLUMNS, "actor_id"] : COLUMNS;
    for (const found of db.prepare(`SELECT ${columns} FROM history ORDER BY rowid`).iterate()) {
      const row = parseAt(Row, found, place);
      const op = OPS[row.event.toUpperCase()];
      // An update or a delete repeats the entry's `created_at`, and has its own time in `updated_at`.
      // The two stay apart, since a harness can set the first to the story's time but never the second.
      const time = op === "add" ? { created: row.created_at } : { updated: row.updated_at };
      const fields = { ...time, actor: row.actor_id };
      if (op) yield { op, id: row.memory_id, text: row.new_memory ?? "", labels: [], fields, isLogged: true };
    }
  } catch (cause) {
    if (!isSqliteError(cause)) throw cause;
    const remedy = "Copy it again once mem0 has stopped writing.";
    throw new InputError(place, `this database is damaged (${cause.message}).`, remedy, { cause });
  } finally {
    db.close();
  }
}
