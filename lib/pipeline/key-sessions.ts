import type { Key, Step } from "@/lib/bundle";
import type { EpisodeId } from "./step-spool";

/**
 * The key's sessions, for the episodes of the key's own tasks that a run answers. An upload that merely names an episode
 * gets none, since it may belong to a hidden track.
 */
export class KeySessions {
  private readonly trials = new Map<string, Set<number>>();

  constructor(private readonly key: Key | null) {}

  ask({ id, trial }: EpisodeId): void {
    if (this.key?.sessions.has(id)) this.trials.set(id, (this.trials.get(id) ?? new Set<number>()).add(trial));
  }

  has({ id, trial }: EpisodeId): boolean {
    return this.trials.get(id)?.has(trial) ?? false;
  }

  episodes(): EpisodeId[] {
    return [...this.trials].flatMap(([id, trials]) => Array.from(trials, (trial) => ({ id, trial })));
  }

  /** They supply the conversation wherever the run's own steps leave it out. */
  *around(id: string, steps: Iterable<Step>): Generator<Step> {
    const sessions = (this.trials.has(id) && this.key?.sessions.get(id)) || [];
    const waiting = sessions.toSorted((a, b) => b.step - a.step);
    for (const step of steps) {
      while ((waiting.at(-1)?.step ?? Infinity) < step.step) yield* waiting.splice(-1);
      yield waiting.at(-1)?.step === step.step ? Object.assign({}, waiting.pop(), step) : step;
    }
    yield* waiting.reverse();
  }
}
