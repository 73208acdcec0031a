import { createRequire } from "node:module";
import type Driver from "better-sqlite3";
import { HAS_CURRENT_DRIVER } from "./sqlite-driver.mjs";

export type Database = Driver.Database;
export type Statement<Values extends unknown[] = unknown[], Row = unknown> = Driver.Statement<Values, Row>;

/** The SQLite driver that this Node can load. It is loaded on use, since a report alone needs no database. */
function driver(): typeof Driver {
  const name = HAS_CURRENT_DRIVER ? "better-sqlite3-13" : "better-sqlite3";
  return createRequire(import.meta.url)(/* turbopackIgnore: true */ name);
}

export const openDatabase = (source: string | Buffer, options?: Driver.Options): Database =>
  new (driver())(source, options);

export const isSqliteError = (error: unknown): error is InstanceType<Driver.SqliteError> =>
  error instanceof driver().SqliteError;
