import { type Database, openDatabase, type Statement } from "@/lib/local/sqlite";
import { type PackRows, STATEMENTS } from "./rows";
import { INDEXES, PACK_VERSION, ROLLUPS, TABLES } from "./schema";

/** Writes a pack once. Nothing is durable or readable by others until `finish`, and the caller then moves it into place. */
export class PackWriter {
  private readonly db: Database;
  private readonly statements: Map<string, Statement>;

  constructor(location: string) {
    this.db = openDatabase(location);
    this.db.exec(`PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA temp.journal_mode = OFF; PRAGMA synchronous = OFF;
      PRAGMA cache_size = -4000; PRAGMA temp.cache_size = -4000; PRAGMA user_version = ${PACK_VERSION}; BEGIN; ${TABLES}`);
    this.statements = new Map(Object.entries(STATEMENTS).map(([name, sql]) => [name, this.db.prepare(sql)]));
  }

  write(made: PackRows): void {
    for (const [name, rows] of made) {
      const statement = this.statements.get(name);
      for (const row of rows) statement?.run(...row);
    }
  }

  finish(): void {
    this.db.exec(`${INDEXES}; ${ROLLUPS}; COMMIT`);
  }

  close(): void {
    this.db.close();
  }
}
