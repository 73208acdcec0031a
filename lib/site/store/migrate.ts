import { readdirSync } from "node:fs";
import { join } from "node:path";
import { openDatabase } from "@/lib/local/sqlite";
import type { Apply } from "./apply-migrations";
import { catalogFile } from "./catalog";
import { catalogProvider } from "./environment";
import { packageRoot } from "./package-root";

const LEDGER = "CREATE TABLE IF NOT EXISTS _migrations (name TEXT PRIMARY KEY)";

async function applyPending(provider: string, applied: string[], apply: Apply): Promise<void> {
  const folder = join(packageRoot(), "prisma/migrations", provider);
  // Most starts have nothing to apply, and need not wait for Umzug to load.
  if (String(readdirSync(folder).sort()) === String(applied.toSorted())) return;
  await (await import("./apply-migrations")).applyMigrations(folder, applied, apply);
}

export async function migrateFile(file: string): Promise<void> {
  const db = openDatabase(file, { timeout: 30_000 });
  try {
    db.pragma("journal_mode = WAL");
    // Prisma changes a table by dropping it, which would otherwise cascade to its child rows.
    db.pragma("foreign_keys = OFF");
    db.exec(LEDGER);
    const applied = (): string[] => db.prepare<[], string>("SELECT name FROM _migrations").pluck().all();
    const apply = db.transaction((name: string, sql: string) => {
      // Another process may have applied it while this one waited for the lock.
      if (applied().includes(name)) return;
      db.exec(sql).prepare("INSERT INTO _migrations VALUES (?)").run(name);
    });
    await applyPending("sqlite", applied(), async (name, sql) => apply.immediate(name, sql));
  } finally {
    db.close();
  }
}

async function migratePostgres(): Promise<void> {
  const [{ withPostgres }, { installBoss }] = await Promise.all([
    import("./engines/postgres"),
    import("./engines/boss"),
  ]);
  await withPostgres(async (client) => {
    // The lock ends with the transaction. A session's lock would outlive this process behind a pooler such as PgBouncer.
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(hashtext('memboard catalog')); ${LEDGER}`);
    const { rows } = await client.query<{ name: string }>("SELECT name FROM _migrations");
    await applyPending(
      "postgresql",
      rows.map(({ name }) => name),
      (name, sql) => client.query(`${sql}\nINSERT INTO _migrations VALUES (${client.escapeLiteral(name)})`),
    );
    // pg-boss runs transactions of its own, and its first install fails if two processes make it at once.
    await withPostgres(installBoss);
    await client.query("COMMIT");
  });
}

/** Applies the pending migrations, each wholly or not at all. Several processes may do so at once. */
export function migrate(): Promise<void> {
  return catalogProvider() === "sqlite" ? migrateFile(catalogFile()) : migratePostgres();
}
