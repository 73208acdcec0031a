import pg from "pg";
import type { Database } from "@/lib/local/sqlite";
import { withoutNul, withPostgres } from "./postgres";
import { storedTime } from "./sqlite-queries";

const ROWS_AT_ONCE = 200;
const { BOOL, TIMESTAMP, BYTEA } = pg.types.builtins;

/** Each value as Prisma keeps it in SQLite. PostgreSQL reads those forms as they are, so the way back needs no such table. */
const AS_SQLITE: Record<number, (text: string) => unknown> = {
  [BOOL]: (text) => Number(text === "t"),
  [TIMESTAMP]: (text) => storedTime(new Date(`${text}Z`)),
  [BYTEA]: pg.types.getTypeParser(BYTEA),
};
const types = { getTypeParser: (type: number) => AS_SQLITE[type] ?? String };

export function copyFromPostgres(copy: Database, tables: string[]): Promise<void> {
  return withPostgres(async (client) => {
    await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL DateStyle = ISO");
    copy.exec("BEGIN");
    for (const table of tables) {
      await client.query(`DECLARE "${table}" CURSOR FOR SELECT * FROM "${table}"`);
      for (;;) {
        const { rows, fields } = await client.query({
          text: `FETCH ${ROWS_AT_ONCE} "${table}"`,
          rowMode: "array",
          types,
        });
        if (!rows.length) break;
        const columns = fields.map(({ name }) => `"${name}"`);
        const insert = copy.prepare(`INSERT INTO "${table}" (${columns}) VALUES (${columns.map(() => "?")})`);
        for (const row of rows) insert.run(row);
      }
    }
    copy.exec("COMMIT");
  });
}

export function copyToPostgres(copy: Database, tables: string[]): Promise<void> {
  return withPostgres(async (client) => {
    await client.query(`BEGIN; SET CONSTRAINTS ALL DEFERRED; TRUNCATE ${tables.map((table) => `"${table}"`)}`);
    for (const table of tables) {
      const select = copy.prepare<[], unknown[]>(`SELECT * FROM "${table}"`).raw();
      const columns = select.columns().map(({ name }) => client.escapeIdentifier(name));
      const insert = `INSERT INTO "${table}" (${columns}) VALUES (${columns.map((_, index) => `$${index + 1}`)})`;
      for (const row of select.iterate()) await client.query(insert, row.map(withoutNul));
    }
    await client.query("COMMIT");
  });
}
