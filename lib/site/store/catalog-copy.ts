import { type Database, openDatabase } from "@/lib/local/sqlite";
import { catalogFile } from "./catalog";
import { catalogProvider } from "./environment";
import { migrateFile } from "./migrate";

// A copy of the catalog is a SQLite file whichever engine holds the site's, so a backup also moves a site between them.

/** These describe running processes and this site's own store, so they are neither copied nor replaced. */
const LOCAL_TABLES = ["_migrations", "Worker", "LooseBlob", "Secret"];

export async function withCopy<T>(file: string, use: (copy: Database) => T | Promise<T>): Promise<T> {
  const copy = openDatabase(file, { timeout: 30_000 });
  try {
    copy.pragma("foreign_keys = OFF");
    return await use(copy);
  } finally {
    copy.close();
  }
}

function tablesOf(db: Database): string[] {
  const names = db.prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  return names.filter((name) => !LOCAL_TABLES.includes(name) && /^[A-Z]\w*$/.test(name));
}

/** Writes the catalog as it stands at one moment, without holding up those who write to it. */
export async function copyCatalogTo(file: string): Promise<void> {
  if (catalogProvider() === "sqlite") {
    await withCopy(catalogFile(), (live) => live.prepare("VACUUM INTO ?").run(file));
    return;
  }
  await migrateFile(file);
  const { copyFromPostgres } = await import("./engines/postgres-copy");
  await withCopy(file, (copy) => copyFromPostgres(copy, tablesOf(copy)));
}

/** Puts a migrated copy's rows in place of the catalog's in one transaction, so that a live site sees all or none. */
export function replaceCatalogWith(file: string): Promise<void> {
  if (catalogProvider() === "postgresql")
    return withCopy(file, async (copy) =>
      (await import("./engines/postgres-copy")).copyToPostgres(copy, tablesOf(copy)),
    );
  return withCopy(catalogFile(), (live) => {
    live.pragma("synchronous = FULL");
    live.prepare("ATTACH ? AS copy").run(file);
    const replace = live.transaction(() => {
      for (const table of tablesOf(live)) {
        const names = live.prepare<[string], string>("SELECT name FROM pragma_table_info(?)").pluck().all(table);
        const columns = names.map((name) => `"${name}"`).join();
        live.exec(`DELETE FROM main."${table}"`);
        live.exec(`INSERT INTO main."${table}" (${columns}) SELECT ${columns} FROM copy."${table}"`);
      }
    });
    replace.immediate();
  });
}
