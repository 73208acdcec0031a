import { randomUUID } from "node:crypto";
import { closeSync, openSync, unlinkSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Spans } from "@/lib/local/files/spans";

const BUFFER_BYTES = 2 ** 18;
/** The most bytes that UTF-8 takes for one unit of a string. */
const WIDEST = 3;

/** Nothing says when a key is no longer in use, so its file is closed once it has been collected. */
const abandoned = new FinalizationRegistry(closeSync);

/** Holds texts in a temporary file. That has no name, so it goes when it is closed or the process ends. */
export class Spool {
  private readonly descriptor: number;
  private readonly buffer = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  private buffered = 0;
  private size = 0;

  constructor(folder = tmpdir()) {
    const location = join(folder, `${process.pid}-${randomUUID()}`);
    this.descriptor = openSync(location, "wx+", 0o600);
    unlinkSync(location);
    abandoned.register(this, this.descriptor, this);
  }

  /** Adds a text, and its start and end to `bounds`. */
  add(text: string, bounds: number[]): void {
    const start = this.size;
    if (WIDEST * text.length > BUFFER_BYTES - this.buffered) this.flush();
    if (WIDEST * text.length > BUFFER_BYTES) {
      const bytes = Buffer.from(text);
      this.write(bytes, start);
      this.size += bytes.length;
    } else {
      const written = this.buffer.write(text, this.buffered);
      this.buffered += written;
      this.size += written;
    }
    bounds.push(start, this.size);
  }

  /** Readies texts to be read, for as long as the spool is open. */
  spans(bounds: number[]): Spans & { file: number } {
    this.flush();
    return { file: this.descriptor, bounds };
  }

  close(): void {
    if (abandoned.unregister(this)) closeSync(this.descriptor);
  }

  private flush(): void {
    if (this.buffered) this.write(this.buffer.subarray(0, this.buffered), this.size - this.buffered);
    this.buffered = 0;
  }

  /** At a given position, so that a write that failed for lack of space can be tried again. */
  private write(bytes: Buffer, position: number): void {
    for (let done = 0; done < bytes.length; )
      done += writeSync(this.descriptor, bytes, done, bytes.length - done, position + done);
  }
}
