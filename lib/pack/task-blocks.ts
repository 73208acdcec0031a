import { BLOCK_SIZE, compressAside } from "./blocks";

/** More blocks than this waiting for a thread would only use memory. */
const MOST_PENDING = 64;
const ROOM = BLOCK_SIZE * 1.25;

/** Gathers tasks' lines into blocks, and compresses each on another thread while the next fills. */
export class TaskBlocks {
  /** The position of the open block's first task. */
  first = 0;
  private count = 0;
  private bytes = Buffer.allocUnsafe(ROOM);
  private used = 0;
  private pending: { first: number; body: Promise<Buffer> }[] = [];

  constructor(private readonly store: (first: number, body: Buffer) => void) {}

  /** Whether the caller should wait for `drain` before it adds more. */
  get isFull(): boolean {
    return this.pending.length >= MOST_PENDING;
  }

  add(line: string): void {
    const most = this.used + line.length * 3 + 1;
    if (most > this.bytes.length) this.bytes = Buffer.concat([this.bytes.subarray(0, this.used)], most);
    this.used += this.bytes.write(line, this.used);
    this.bytes[this.used++] = 10;
    this.count++;
    if (this.used >= BLOCK_SIZE) this.close();
  }

  /** Stores the older half of the waiting blocks, which are mostly done by now. */
  async drain(keep = MOST_PENDING / 2): Promise<void> {
    for (const { first, body } of this.pending.splice(0, this.pending.length - keep)) this.store(first, await body);
  }

  flush(): Promise<void> {
    if (this.used) this.close();
    return this.drain(0);
  }

  private close(): void {
    this.pending.push({ first: this.first, body: compressAside(this.bytes.subarray(0, this.used)) });
    this.first = this.count;
    this.bytes = Buffer.allocUnsafe(ROOM);
    this.used = 0;
  }
}
