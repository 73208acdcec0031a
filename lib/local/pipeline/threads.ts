import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import { z } from "zod";

/** The main thread reads and sums for all the others, and cannot keep more than this many busy. */
const USUAL_MOST_THREADS = 4;

export const ThreadSettings = z.object({
  MEMBOARD_THREADS: z.coerce
    .number()
    .int()
    .min(1)
    .max(64)
    .default(Math.min(availableParallelism(), USUAL_MOST_THREADS)),
});

/** A thread has this many batches in hand, so that it does not run dry while the main thread does one itself. */
const BATCHES_EACH = 5;
/** Threads take a while to load and warm up, which only a run of more characters than this repays. */
const CHARS_BEFORE_START = 4e6;
/** Idle threads hold memory, so they end after this long. */
const IDLE_MS = 15_000;

/** The threads that help this process with its jobs. They start once there is enough to do. */
export class Threads {
  private starting: Promise<void> | undefined;
  private pool: Piscina | undefined;
  private offered = 0;
  private busy = 0;
  private readonly idle = setTimeout(() => this.stop(), IDLE_MS).unref();

  /** `file` is the built `thread.ts`. */
  constructor(
    private readonly count: number,
    private readonly file: string,
  ) {}

  /** Undefined if no thread has room, and the caller is to do the job itself. */
  offer<Output>(name: string, input: unknown, chars: number): Promise<Output> | undefined {
    this.idle.refresh();
    this.offered += chars;
    // Where no thread can be started, all jobs are done by their callers, only more slowly.
    if (this.offered >= CHARS_BEFORE_START && !this.starting) this.start().catch(process.emitWarning);
    if (!this.pool || this.busy >= this.count * BATCHES_EACH) return undefined;
    this.busy++;
    return this.pool.run(input, { name }).finally(() => this.busy--);
  }

  /** Resolves once the threads take jobs. */
  start(): Promise<void> {
    this.idle.refresh();
    this.starting ??= this.load();
    return this.starting;
  }

  async stop(): Promise<void> {
    const { pool } = this;
    this.pool = undefined;
    this.starting = undefined;
    this.offered = 0;
    await pool?.destroy();
  }

  private async load(): Promise<void> {
    const { Piscina } = await import("piscina");
    const pool = new Piscina({
      filename: this.file,
      minThreads: this.count,
      maxThreads: this.count,
      concurrentTasksPerWorker: BATCHES_EACH,
      recordTiming: false,
      // More room for new objects gains no time, and costs that much memory.
      resourceLimits: { maxYoungGenerationSizeMb: 24 },
    });
    await pool.run(null, { name: "isLoaded" });
    this.pool = pool;
  }
}
