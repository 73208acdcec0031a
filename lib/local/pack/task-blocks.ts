import { BLOCK_SIZE } from "./blocks";

const ROOM = BLOCK_SIZE * 1.25;

/** Gathers tasks' lines into blocks. */
export class TaskBlocks {
  /** The position of the open block's first task. */
  private first = 0;
  private count = 0;
  private bytes = Buffer.allocUnsafe(ROOM);
  private used = 0;

  constructor(private readonly store: (first: number, bytes: Buffer) => void) {}

  add(line: string): void {
    const most = this.used + line.length * 3 + 1;
    if (most > this.bytes.length) this.bytes = Buffer.concat([this.bytes.subarray(0, this.used)], most);
    this.used += this.bytes.write(line, this.used);
    this.bytes[this.used++] = 10;
    this.count++;
    if (this.used >= BLOCK_SIZE) this.close();
  }

  close(): void {
    if (this.used === 0) return;
    this.store(this.first, this.bytes.subarray(0, this.used));
    this.first = this.count;
    this.bytes = Buffer.allocUnsafe(ROOM);
    this.used = 0;
  }
}
