import { setImmediate } from "node:timers/promises";
import type { PackWriter } from "@/lib/local/pack";
import type { Job, JobOutput, JobSettings } from "./job";
import type { Threads } from "./threads";

/** A batch starts once its items have about this many characters. Larger ones outlive the young generation, and cost more to collect. */
const BATCH_CHARS = 64_000;
/** So many batches, or characters in them, may be under way. */
const MOST_BATCHES = 24;
const MOST_CHARS = 32e6;

let threads: Threads | undefined;

/** Lets every run that this process scores from now on hand work to these threads. */
export function shareJobsWith(pool: Threads | undefined): void {
  threads = pool;
}

/** Starts them ahead of a run that is known to be large. */
export const startThreads = async (): Promise<void> => threads?.start();

/** Ends them, which gives their memory back. They start again once there is enough to do. */
export const stopThreads = async (): Promise<void> => threads?.stop();

/** Items of one job, with what is to be done with their outcomes. */
class Batch<Item, Outcome> {
  readonly items: Item[] = [];
  readonly uses: ((outcomes: Outcome[]) => void)[] = [];
  chars = 0;
  isDone = false;
  output: Promise<JobOutput<Outcome>> | undefined;

  constructor(readonly job: Job<Item, Outcome>) {}

  start(settings: JobSettings, pool: Threads | undefined): void {
    const input = { items: this.items, settings };
    const runHere = async (): Promise<JobOutput<Outcome>> => this.job.run(input);
    const sent = pool?.offer<JobOutput<Outcome>>(this.job.name, input, this.chars);
    // An error loses its class between threads, so a batch that fails there is done again here.
    this.output = sent ? sent.catch(runHere) : runHere();
    this.isDone = !sent;
    const markDone = (): void => {
      this.isDone = true;
    };
    this.output.then(markDone, markDone);
  }
}

/**
 * Does a run's jobs in batches: on a thread that has room, or else here. Outcomes are used in the order of their items,
 * so a report, and every byte of a pack, is the same for any number of threads.
 */
export class JobQueue {
  private open: Batch<unknown, unknown> | undefined;
  private readonly started: Batch<unknown, unknown>[] = [];

  constructor(
    private readonly settings: JobSettings,
    private readonly writer: PackWriter | null,
  ) {}

  /**
   * `chars` is about the item's size. One that is not portable would cost more to send than to do, and is done at once.
   * Most items only join a batch, and then there is nothing to wait for.
   */
  add<Item, Outcome>(
    job: Job<Item, Outcome>,
    item: Item,
    { chars, isPortable }: { chars: number; isPortable: boolean },
    use: (outcome: Outcome) => void,
  ): Promise<void> | undefined {
    if (this.open && this.open.job !== job) this.begin(undefined);
    this.open ??= new Batch<unknown, unknown>(job);
    const { open } = this;
    const at = open.items.push(item) - 1;
    // The batch is of this very job, so its outcomes are of this kind.
    open.uses.push((outcomes) => use(outcomes[at] as Outcome));
    open.chars += chars;
    return open.chars >= BATCH_CHARS || !isPortable ? this.start(isPortable) : undefined;
  }

  /** Does something once all that was added before it has been used. */
  inTurn(act: () => void): void {
    const last = this.open ?? this.started.at(-1);
    if (last) last.uses.push(act);
    else act();
  }

  /** Whether any item of this job has yet to be used. */
  holds(job: Job<never, unknown>): boolean {
    return this.open?.job === job || this.started.some((batch) => batch.job === job);
  }

  async drain(): Promise<void> {
    this.begin(undefined);
    await this.settle(0);
  }

  /** Throws the fault of the first batch under way that has one. It precedes whatever the reader has met since. */
  async requireSound(): Promise<void> {
    for (const { output } of this.started) await output;
  }

  private async start(isPortable: boolean): Promise<void> {
    // Every stored second opinion would have to be copied along with each batch.
    const pool = isPortable && !this.settings.opinions?.replies.size ? threads : undefined;
    // A thread's replies, which give it room again, are heard only between turns of the event loop.
    if (pool) await setImmediate();
    this.begin(pool);
    await this.settle(MOST_BATCHES);
  }

  private begin(pool: Threads | undefined): void {
    if (!this.open) return;
    this.started.push(this.open);
    this.open.start(this.settings, pool);
    this.open = undefined;
  }

  /** Uses the batches that are done, and waits for the oldest for as long as too many are under way. */
  private async settle(most: number): Promise<void> {
    for (let [oldest] = this.started; oldest; [oldest] = this.started) {
      const chars = this.started.reduce((all, batch) => all + batch.chars, 0);
      if (!oldest.isDone && this.started.length <= most && chars <= MOST_CHARS) return;
      // A batch that failed stays at the head, so its fault is the one that every later call meets.
      const { outcomes = [], rows } = (await oldest.output) ?? {};
      this.started.shift();
      if (rows) this.writer?.write(rows);
      for (const use of oldest.uses) use(outcomes);
    }
  }
}
