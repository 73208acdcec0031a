import { setTimeout as sleep } from "node:timers/promises";
import { logFault } from "@/lib/site/store/log";
import { markAlive } from "@/lib/site/store/workers";
import { ForkedWorker } from "./forked-worker";
import type { LaneName } from "./worker";

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 10_000;
/** How long a worker with nothing to do is kept, in a lane that is not always open. */
const LINGER_MS = 20_000;

/** Does jobs one after another in a forked worker, and replaces the worker whenever it dies. */
export class Lane {
  private worker?: ForkedWorker;
  private draining?: Promise<void>;
  private askedAgain = false;
  private stopped = false;
  private askedAt = 0;
  private expected?: string;

  constructor(
    private readonly name: LaneName,
    private readonly afterJob: () => void = () => {},
  ) {}

  /** How long the present job has taken. */
  get busyMs(): number {
    return this.draining ? Date.now() - this.askedAt : 0;
  }

  /** Works until no job waits. It never rejects. */
  drain(): Promise<void> {
    this.askedAgain = true;
    this.draining ??= this.work()
      .catch(logFault("taking work"))
      .finally(() => {
        this.draining = undefined;
      });
    return this.draining;
  }

  /** Has the worker load a benchmark's key, if no job waits. */
  expectKey(benchmark: string): void {
    this.expected = benchmark;
    void this.drain();
  }

  private async work(): Promise<void> {
    for (let pause = FIRST_PAUSE_MS; this.askedAgain && !this.stopped; ) {
      this.askedAgain = false;
      this.askedAt = Date.now();
      if (!this.worker?.alive) {
        this.worker = new ForkedWorker(this.name);
        await this.beat();
      }
      const { expected } = this;
      this.expected = undefined;
      const worked = await this.worker.nextJob(expected);
      if (worked) this.afterJob();
      if (worked === null) await sleep(pause);
      pause = worked === null ? Math.min(2 * pause, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
      this.askedAgain ||= worked !== false;
    }
  }

  /** The server vouches for its worker, which may be too busy to do so itself. */
  async beat(): Promise<void> {
    if (!this.worker?.alive) return;
    const isSpare = this.name !== "main" && !this.draining && Date.now() - this.askedAt > LINGER_MS;
    await (isSpare ? this.worker.end() : markAlive(this.worker.id));
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.worker?.end();
  }
}
