import type { Metric, Track } from "@/lib/core/benchmarks";
import { metricsForRubric } from "@/lib/core/benchmarks/rubric";
import { type Result, retrievedChars, type Task, type TrackReport, textOf } from "@/lib/core/bundle";
import { countWords } from "@/lib/core/language/words";
import type { Graded } from "./grade";

export type TrialScores = Pick<Result, "unmeasured"> & {
  trial: number;
  errored: boolean;
  scores: Record<string, number>;
};

/** What is kept of a task once its text has gone to the pack. */
export type TalliedTask = Pick<Task, "task" | "ability" | "slices" | "episode" | "cluster"> &
  Pick<Result, "prediction"> & { trials: TrialScores[] };

/** The one place that decides which tasks are not independent. */
export function clusterOf({ cluster, episode, task }: Pick<Task, "task" | "episode" | "cluster">): string {
  return cluster ?? episode ?? `task ${task}`;
}

const NONE: TrialScores["scores"] = Object.freeze({});

const MOST_SHARED = 10_000;

/** Tasks repeat a few abilities, episodes and slices, and one copy of each is a quarter less to hold. */
function shared<Value>(known: Map<string, Value>, name: string, value: Value): Value {
  const earlier = known.get(name);
  if (earlier === undefined && known.size < MOST_SHARED) known.set(name, value);
  return earlier ?? value;
}

class Mean {
  sum = 0;
  count = 0;

  add(value: number | undefined): void {
    if (value === undefined) return;
    this.sum += value;
    this.count++;
  }

  over(least: number): number | null {
    return this.count >= Math.max(1, least) ? this.sum / this.count : null;
  }
}

/** The scores of one run on one track, as they come in. */
export class Tally {
  readonly tasks = new Map<string, TalliedTask>();
  /** The metrics on which some task's score rests on the upload's own outcome. */
  readonly imported = new Set<string>();
  /** Those of them on which that outcome is a judge's verdict. */
  readonly judged = new Set<string>();
  /** One object for all of the track's lines, so that a batch of them carries it to another thread once. */
  readonly rules: { track: Track; metrics: readonly Metric[] };
  private readonly names = new Map<string, string>();
  private readonly slices = new Map<string, Record<string, string>>();
  private lines = 0;
  private readonly words = new Mean();
  private readonly abilityWords = new Map<string, Mean>();
  private readonly context = new Mean();
  private readonly usage = {
    inputTokens: new Mean(),
    outputTokens: new Mean(),
    costUsd: new Mean(),
    seconds: new Mean(),
  };

  constructor(
    readonly track: Track,
    readonly metrics: Metric[],
    /** Whether the server's key covers the track. */
    readonly keyed: boolean,
  ) {
    this.rules = { track, metrics };
  }

  /** Makes room for whatever dimensions a result's rubric has. */
  admitRubric({ verdict }: Result): void {
    if (typeof verdict === "object") this.metrics.push(...metricsForRubric(this.metrics, Object.keys(verdict)));
  }

  has(task: string, trial: number): boolean {
    return this.tasks.get(task)?.trials.some((known) => known.trial === trial) ?? false;
  }

  /** The trial that it returns has no scores until `setScores`. */
  add(result: Result, task: Task): TrialScores {
    const trial = {
      trial: result.trial ?? 0,
      errored: Boolean(result.error),
      scores: NONE,
      unmeasured: result.unmeasured,
    };
    this.tasks.get(task.task)?.trials.push(trial) ?? this.tasks.set(task.task, this.kept(task, result, trial));
    this.lines++;
    if (result.answer !== undefined) this.addWords(countWords(textOf(result.answer)), task.ability);
    if (result.retrieved !== undefined) this.context.add(retrievedChars(result.retrieved));
    this.usage.inputTokens.add(result.usage?.inputTokens);
    this.usage.outputTokens.add(result.usage?.outputTokens);
    this.usage.costUsd.add(result.usage?.costUsd);
    this.usage.seconds.add(result.usage?.seconds);
    return trial;
  }

  setScores(trial: TrialScores, { scores, imported }: Graded): void {
    trial.scores = scores;
    for (const [metric, grader] of imported) {
      this.imported.add(metric);
      if (grader === "judge") this.judged.add(metric);
    }
  }

  private kept(
    { task, ability, slices, episode, cluster }: Task,
    { prediction }: Result,
    trial: TrialScores,
  ): TalliedTask {
    return {
      task,
      ability: ability && shared(this.names, ability, ability),
      slices: slices && shared(this.slices, JSON.stringify(slices), slices),
      episode: episode && shared(this.names, episode, episode),
      cluster,
      prediction,
      trials: [trial],
    };
  }

  private addWords(words: number, ability: string | undefined): void {
    this.words.add(words);
    if (ability === undefined) return;
    const own = this.abilityWords.get(ability) ?? new Mean();
    this.abilityWords.set(ability, own);
    own.add(words);
  }

  costs(): Pick<TrackReport, "answerWords" | "abilityWords" | "contextChars" | "usage"> {
    const { inputTokens, outputTokens, costUsd, seconds } = this.usage;
    return {
      answerWords: this.words.over(1),
      abilityWords: Object.fromEntries(Array.from(this.abilityWords, ([id, { sum, count }]) => [id, sum / count])),
      contextChars: this.context.over(1),
      usage: {
        inputTokens: inputTokens.over(this.lines),
        outputTokens: outputTokens.over(this.lines),
        costUsd: costUsd.over(this.lines),
        seconds: seconds.over(this.lines),
      },
    };
  }
}
