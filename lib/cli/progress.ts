import { formatCount } from "@/lib/core/format-count";

const REDRAW_MS = 80;

/** One line that rewrites itself on a terminal, and prints nothing in a pipe. */
export class Progress {
  private drawnAt = 0;

  show(text: string): void {
    if (!process.stderr.isTTY || Date.now() - this.drawnAt < REDRAW_MS) return;
    this.clear();
    process.stderr.write(text);
    this.drawnAt = Date.now();
  }

  /** To be given to the pipeline as its `onProgress`. */
  readonly showScoring = (records: number): void => this.show(`Scoring: ${formatCount(records)} records read`);

  clear(): void {
    if (!this.drawnAt) return;
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
  }
}
