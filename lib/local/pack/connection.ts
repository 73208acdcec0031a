import { LRUCache } from "lru-cache";
import { type Database, openDatabase, type Statement } from "@/lib/local/sqlite";
import { readAsCurrent } from "./older-packs";
import { PACK_VERSION } from "./schema";

/** A text that sorts as people count, with "#9" before "#10". */
const numbersPadded = (text: unknown): unknown =>
  typeof text === "string" ? text.replace(/\d+/g, (digits) => digits.padStart(12, "0")) : text;

/** An open pack, with its statements prepared once. */
export class Connection {
  private readonly statements = new LRUCache<string, Statement<unknown[]>>({
    max: 200,
    memoMethod: (sql) => this.db.prepare(sql),
  });

  constructor(
    private readonly db: Database,
    /** Whether a search index is attached. */
    readonly searchable = false,
    readonly version = PACK_VERSION,
  ) {}

  static open(location: string, searchIndex?: string): Connection {
    const db = openDatabase(location, { readonly: true, fileMustExist: true });
    try {
      // Nothing writes to a pack, so its lock is taken once, and not with several system calls for each query.
      db.pragma("locking_mode = EXCLUSIVE");
      const version = readAsCurrent(db);
      db.function("numbers_padded", { deterministic: true }, numbersPadded);
      if (searchIndex !== undefined) db.prepare("ATTACH ? AS search").run(searchIndex);
      return new Connection(db, searchIndex !== undefined, version);
    } catch (error) {
      db.close();
      throw error;
    }
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    // A pack is our own writer's output, so its rows need no parsing.
    return this.statements.memo(sql).all(...values) as Row[];
  }

  /** For a query of one column. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.statements
      .memo(sql)
      .pluck()
      .all(...values) as Value[];
  }

  one<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  close(): void {
    this.db.close();
  }
}
