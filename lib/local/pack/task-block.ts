import { decompressBytes } from "./blocks";

const NEWLINE = 10;

/** The stored lines of some tasks in a row. Most readers want few of them, so each becomes text only when asked for. */
export class TaskBlock {
  private readonly bytes: Buffer;
  /** Where each line starts, and where one more would. */
  private readonly starts = [0];

  constructor(
    private readonly first: number,
    body: Uint8Array,
  ) {
    this.bytes = decompressBytes(body);
    for (let end = this.bytes.indexOf(NEWLINE); end >= 0; end = this.bytes.indexOf(NEWLINE, end + 1))
      this.starts.push(end + 1);
  }

  /** Undefined if the task at this position is in another block. */
  line(n: number): string | undefined {
    const [start, end] = [this.starts[n - this.first], this.starts[n - this.first + 1]];
    return start === undefined || end === undefined ? undefined : this.bytes.toString("utf8", start, end);
  }
}
