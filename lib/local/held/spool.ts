import { Database, type Statement } from "@/lib/local/sqlite";

/** Lines of one group that come in a row share a block, up to about this size. */
const BLOCK_CHARS = 1e6;

/** Holds lines of text on disk, in named groups. Each group comes back in the order in which it was added. */
export class Spool {
  /** SQLite gives a database with no name a temporary file, which goes when it is closed or the process ends. */
  private readonly db = new Database("");
  private readonly insert: Statement<[string]>;
  private readonly select: Statement<[number], string>;
  private readonly groups = new Map<string, { blocks: number[]; chars: number }>();
  private open: { name: string; lines: string[]; chars: number } | undefined;

  constructor() {
    this.db.exec(`PRAGMA page_size = 32768; PRAGMA cache_size = -2000; PRAGMA journal_mode = OFF; BEGIN;
      CREATE TABLE block (body TEXT)`);
    this.insert = this.db.prepare("INSERT INTO block VALUES (?)");
    this.select = this.db.prepare<[number], string>("SELECT body FROM block WHERE rowid = ?").pluck();
  }

  add(name: string, line: string): void {
    if (this.open && (this.open.name !== name || this.open.chars > BLOCK_CHARS)) this.flush();
    this.open ??= { name, lines: [], chars: 0 };
    this.open.lines.push(line);
    this.open.chars += line.length;
  }

  /** A group's size, and its lines in blocks, which are read from disk as they are iterated. */
  read(name: string): { blocks: Iterable<string>; chars: number } {
    this.flush();
    const { blocks = [], chars = 0 } = this.groups.get(name) ?? {};
    return { blocks: this.textsOf(blocks), chars };
  }

  close(): void {
    this.db.close();
  }

  private *textsOf(blocks: readonly number[]): Generator<string> {
    for (const block of blocks) yield this.select.get(block) ?? "";
  }

  private flush(): void {
    if (!this.open) return;
    const { name, lines, chars } = this.open;
    this.open = undefined;
    const group = this.groups.get(name) ?? { blocks: [], chars: 0 };
    this.groups.set(name, group);
    group.blocks.push(Number(this.insert.run(lines.join("\n")).lastInsertRowid));
    group.chars += chars;
  }
}
