import type { BundleRecord, Notice, Step } from "@/lib/core/bundle";
import { openDatabase, type Statement } from "@/lib/local/sqlite";
import { type EpisodeId, episodeOf, nameOf } from "./episode-id";
import { fromRuns, type Items, type Runs, toRuns } from "./snapshot-runs";

/** A step, whose snapshot may be given as runs of that of the step `base`. */
type Spooled = [step: Step, shared?: { base: number; runs: Runs }];

/** Holds steps on disk, since they may come in any order, and hands them back an episode at a time. */
export class StepSpool {
  /** SQLite gives a database with no name a temporary file, which goes when the process does. */
  private readonly db = openDatabase("");
  private readonly insert: Statement;
  private readonly select: Statement<[string, number], string>;
  private readonly selectBases: Statement<[string, number], number>;
  private last: { name: string; step: number; items: Items } | undefined;

  constructor() {
    this.db.exec(`PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; BEGIN;
      CREATE TABLE step (episode TEXT, trial INTEGER, step INTEGER, base INTEGER, body TEXT, UNIQUE (episode, trial, step))`);
    this.selectBases = this.db
      .prepare<[string, number], number>("SELECT base FROM step WHERE episode = ? AND trial = ? AND base NOT NULL")
      .pluck();
    this.insert = this.db.prepare("INSERT OR IGNORE INTO step VALUES (?, ?, ?, ?, ?)");
    this.select = this.db
      .prepare<[string, number], string>("SELECT body FROM step WHERE episode = ? AND trial = ? ORDER BY step")
      .pluck();
  }

  /** False if that step of that episode is already held. */
  add(step: Step): boolean {
    const name = nameOf(episodeOf(step));
    const { memory } = step;
    const last = this.last?.name === name && this.last.step < step.step ? this.last : undefined;
    const shared = last && Array.isArray(memory) ? { base: last.step, runs: toRuns(memory, last.items) } : undefined;
    const body = JSON.stringify(shared ? [{ ...step, memory: undefined }, shared] : [step]);
    if (this.insert.run(step.episode, step.trial ?? 0, step.step, shared?.base ?? null, body).changes === 0)
      return false;
    if (Array.isArray(memory)) this.last = { name, step: step.step, items: memory };
    return true;
  }

  /** In the order in which they first appeared. */
  episodes(): EpisodeId[] {
    return this.db
      .prepare<[], EpisodeId>("SELECT episode AS id, trial FROM step GROUP BY episode, trial ORDER BY min(rowid)")
      .all();
  }

  *steps({ id, trial }: EpisodeId): Generator<Step> {
    const bases = new Map<number, Items>(this.selectBases.all(id, trial).map((base) => [base, []]));
    for (const body of this.select.iterate(id, trial)) {
      const [step, shared]: Spooled = JSON.parse(body);
      if (shared) {
        step.memory = fromRuns(shared.runs, bases.get(shared.base) ?? []);
        bases.delete(shared.base);
      }
      if (bases.has(step.step) && Array.isArray(step.memory)) bases.set(step.step, step.memory);
      yield step;
    }
  }

  close(): void {
    this.db.close();
  }
}

export const duplicateStep = ({ episode, step }: Step): Notice => ({
  code: "duplicate-step",
  severity: "warning",
  message: `Step ${step} of episode "${episode}" is recorded more than once. Only the first counts.`,
  remedy: 'Give each step its own number, or each attempt its own "trial".',
});

/** The same records with the steps last, an episode at a time and in order. */
export async function* withStepsSorted(
  records: AsyncIterable<BundleRecord> | Iterable<BundleRecord>,
): AsyncGenerator<BundleRecord> {
  const spool = new StepSpool();
  try {
    for await (const record of records) {
      if (record.kind !== "step") yield record;
      else if (!spool.add(record.step))
        yield { kind: "notice", notice: duplicateStep(record.step), place: record.place };
    }
    for (const episode of spool.episodes())
      for (const step of spool.steps(episode)) yield { kind: "step", step, place: { file: null } };
  } finally {
    spool.close();
  }
}
