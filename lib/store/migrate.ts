import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import { Umzug } from "umzug";
import { catalogFile } from "./catalog";

/** Where Memboard itself is installed. */
export const packageRoot = (): string => dirname(createRequire(import.meta.url).resolve("memboard/package.json"));

/** Applies each pending migration in a transaction of its own. */
export async function migrate(): Promise<void> {
  const db = new Database(catalogFile(), { timeout: 15_000 });
  try {
    db.pragma("journal_mode = WAL");
    // Prisma changes a table by dropping it, which would otherwise cascade to its child rows.
    db.pragma("foreign_keys = OFF");
    db.exec("CREATE TABLE IF NOT EXISTS _migrations (name TEXT PRIMARY KEY)");
    const applied = (): string[] => db.prepare<[], string>("SELECT name FROM _migrations").pluck().all();
    const apply = db.transaction((name: string, path: string) => {
      // Another process may have applied it while this one waited for the lock.
      if (applied().includes(name)) return;
      db.exec(readFileSync(path, "utf8"));
      db.prepare("INSERT INTO _migrations VALUES (?)").run(name);
    });
    await new Umzug({
      logger: undefined,
      migrations: {
        glob: ["*.sql", { cwd: join(packageRoot(), "prisma/migrations/sqlite") }],
        resolve: ({ name, path = "" }) => ({ name, up: async () => apply.immediate(name, path) }),
      },
      storage: { executed: async () => applied(), logMigration: async () => {}, unlogMigration: async () => {} },
    }).up();
  } finally {
    db.close();
  }
}
