import { openDatabase, type Statement } from "@/lib/local/sqlite";
import type { Clues } from "./clues";
import type { Search, Write } from "./write";

/** A write as it is kept: with the number of its file, and what its fields came to. */
export type Held = Pick<Write, "op" | "id" | "text" | "isLogged"> & { file: number; clues: Clues };

/** Holds a store on disk, so that memory use is set by its largest conversation. */
export class StoreSpool {
  /** SQLite gives a database with no name a temporary file, which goes when the process does. */
  private readonly db = openDatabase("");
  private readonly statements = new Map<string, Statement>();

  constructor() {
    this.db.exec(`PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; BEGIN;
      CREATE TABLE write (n INTEGER PRIMARY KEY, file INTEGER, at REAL, body TEXT);
      CREATE TABLE tie (episode TEXT, n INTEGER, PRIMARY KEY (episode, n)) WITHOUT ROWID;
      CREATE TABLE entry (id TEXT, episode TEXT, text TEXT, PRIMARY KEY (episode, id));
      CREATE TABLE search (query TEXT PRIMARY KEY, found TEXT)`);
  }

  /** Returns the write's number. */
  add(write: Held, order = 0): number {
    return Number(
      this.sql("INSERT INTO write VALUES (NULL, ?, ?, ?)").run(write.file, order, JSON.stringify(write))
        .lastInsertRowid,
    );
  }

  write(n: number): Held {
    return JSON.parse(String(this.sql("SELECT body FROM write WHERE n = ?").pluck().get(n)));
  }

  tie(n: number, episode: string): void {
    this.sql("INSERT INTO tie VALUES (?, ?)").run(episode, n);
  }

  /** In the order in which they happened, where that is known, and otherwise in that of their files. */
  writesOf(episode: string): Held[] {
    const query = "SELECT body FROM tie JOIN write USING (n) WHERE episode = ? ORDER BY at, n";
    return this.sql(query)
      .pluck()
      .all(episode)
      .map((body) => JSON.parse(String(body)));
  }

  /** Keeps what an entry says, for results that give only its id. */
  addEntry(episode: string, id: string, text: string): void {
    this.sql("INSERT OR REPLACE INTO entry VALUES (?, ?, ?)").run(id, episode, text);
  }

  entryText(episode: string, id: string): string | undefined {
    const text = this.sql("SELECT text FROM entry WHERE episode = ? AND id = ?").pluck().get(episode, id);
    return typeof text === "string" ? text : undefined;
  }

  /** A question may be put to several stores, such as one for each speaker, so what they found adds up. */
  addSearch({ query, found }: Search): void {
    const all = new Map([...(this.foundFor(query) ?? []), ...found].map((item) => [item.text, item]));
    this.sql("INSERT OR REPLACE INTO search VALUES (?, ?)").run(query.trim(), JSON.stringify([...all.values()]));
  }

  foundFor(query: string): Search["found"] | undefined {
    const found = this.sql("SELECT found FROM search WHERE query = ?").pluck().get(query.trim());
    return typeof found === "string" ? JSON.parse(found) : undefined;
  }

  close(): void {
    this.db.close();
  }

  private sql(text: string): Statement {
    const statement = this.statements.get(text) ?? this.db.prepare(text);
    this.statements.set(text, statement);
    return statement;
  }
}
