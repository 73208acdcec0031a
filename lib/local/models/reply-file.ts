import { compress, decompress } from "@/lib/local/pack/blocks";
import { type Database, openDatabase, type Statement } from "@/lib/local/sqlite";
import type { ReplyStore } from "./reply-store";

/** Replies in a SQLite file. Each is committed as it comes, so an interruption loses only the calls under way. */
export class ReplyFile implements ReplyStore {
  private readonly db: Database;
  private readonly select: Statement<[string], Buffer>;
  private readonly insert: Statement<[string, Buffer]>;

  constructor(location: string) {
    this.db = openDatabase(location);
    this.db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
      CREATE TABLE IF NOT EXISTS reply (key TEXT PRIMARY KEY, body BLOB NOT NULL)`);
    this.select = this.db.prepare<[string], Buffer>("SELECT body FROM reply WHERE key = ?").pluck();
    this.insert = this.db.prepare("INSERT OR REPLACE INTO reply VALUES (?, ?)");
  }

  has(key: string): boolean {
    return this.select.get(key) !== undefined;
  }

  get(key: string): string | undefined {
    const body = this.select.get(key);
    return body && decompress(body);
  }

  set(key: string, reply: string): void {
    this.insert.run(key, compress(reply));
  }

  close(): void {
    this.db.close();
  }
}
