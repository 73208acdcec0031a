import { setImmediate } from "node:timers/promises";
import { retrievedTexts, textOf } from "@/lib/core/bundle";
import { openDatabase } from "@/lib/local/sqlite";
import { Pack } from "./reader";

const TASKS_PER_TURN = 500;

/**
 * Writes the full-text index of a finished pack to a file that must not exist yet, which the caller then moves into
 * place. It keeps no copy of the text, and lets the event loop turn as it goes.
 */
export async function buildSearchIndex(packLocation: string, location: string): Promise<void> {
  const pack = Pack.open(packLocation);
  const db = openDatabase(location);
  try {
    db.exec(`PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;
      CREATE VIRTUAL TABLE task_text USING fts5(text, content = '', columnsize = 0, tokenize = 'unicode61 remove_diacritics 2');
      INSERT INTO task_text (task_text, rank) VALUES ('hashsize', ${32 * 1024 * 1024})`);
    const insert = db.prepare("INSERT INTO task_text (rowid, text) VALUES (?, ?)");
    for (const row of pack.briefRows()) {
      const { task, result } = pack.lines(row);
      const texts = [row.id, task.question, task.gold, result?.answer, retrievedTexts(result?.retrieved ?? [])];
      insert.run(row.n, texts.map(textOf).join("\n"));
      if (row.n % TASKS_PER_TURN === 0) await setImmediate();
    }
    db.exec("COMMIT");
  } finally {
    db.close();
    pack.close();
  }
}
