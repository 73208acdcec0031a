import type { Key, KeyTask, Result } from "@/lib/core/bundle";
import { normalText, normalWords, wordF1 } from "@/lib/core/language/words";
import { sameGold } from "@/lib/core/scoring/gold";
import { groupBy } from "@/lib/core/stats/group-by";
import { countingRepeats, textIds } from "../text-ids";
import { turnTexts } from "../turn-texts";
import type { Guide } from "./guide";
import type { Row } from "./row";
import type { Trouble } from "./troubles";

/** What only code can say of a benchmark's rows. It is made once for a run, and completes each result by its task. */
export type Refiner = (key: Key | null) => (result: Result, task: KeyTask | undefined) => void;

/** How alike a reworded question must be to the key's, by word F1: with the same gold, or by its position alone. */
const ALIKE = { withGold: 0.5, byPosition: 0.7 };
const NEXT_TRIED = 10;
const SAME_GOLD_TRIED = 200;

type Waiting = { row: Row; task?: KeyTask; after: KeyTask | undefined };

const reworded = ({ result: { question = "" }, place }: Row): Trouble => ({
  code: "reworded-question",
  problem: (rows) =>
    `In ${rows}, the question is worded differently from the key's, such as "${question.slice(0, 200)}". Each was placed by its position, gold and like wording.`,
  remedy: "Check that the harness ran on the benchmark's own dataset file.",
  place,
});

/** Finds each row's task in the key: by its id, by its question, or else as a rewording of a question that is left. */
export class Placer {
  private readonly usedByTrial = new Map<number, Set<KeyTask>>();
  private readonly waiting: Waiting[] = [];
  private readonly counted = countingRepeats();
  private last?: KeyTask;
  private readonly idOf = textIds();
  private readonly turnText: ReturnType<typeof turnTexts>;
  private readonly refine: ReturnType<Refiner> | undefined;

  constructor(
    private readonly guide: Guide,
    /** The run's track, where its rows do not tell. */
    private readonly track: string | undefined,
    refiner?: Refiner,
  ) {
    this.turnText = turnTexts(guide.key);
    this.refine = refiner?.(guide.key);
  }

  /** False for a row that must wait until all that are worded as in the key have their tasks. */
  place(row: Row): Row | false {
    const { result, hasId } = row;
    if (this.guide.mapping.countsRepeats) result.task = this.counted(result.task, result.track);
    if (!this.guide.key)
      return this.record(row, undefined, hasId ? result.task : this.idOf(result.question ?? "", result.trial));
    const all = hasId ? this.guide.withAlias(result.task) : this.guide.withQuestion(result.task);
    const track = result.track ?? this.track;
    const onTrack = all.length > 1 ? all.filter((task) => task.track === track) : all;
    const same = onTrack.length ? onTrack : all;
    if (hasId) return this.record(row, same[0], same[0]?.task ?? result.task);
    const task = same.length > 1 ? this.likeliest(same, result) : same[0];
    if (task) this.used(result).add(task);
    this.last = task ?? this.last;
    const mayDiffer = result.gold !== undefined && task?.gold !== undefined && !this.guide.hidesGold;
    if (task && (!mayDiffer || this.hasGoldOf(result, task))) return this.record(row, task, task.task);
    this.waiting.push({ row, task, after: this.last });
    return false;
  }

  /** A few questions occur twice, so a row takes the first unused task that has its category, or else its gold. */
  private likeliest(same: KeyTask[], result: Result): KeyTask | undefined {
    const fitting = same.filter((task) =>
      result.ability ? result.ability === task.ability : this.hasGoldOf(result, task),
    );
    const candidates = result.ability && fitting.length ? fitting : [...fitting, ...same];
    return candidates.find((candidate) => !this.used(result).has(candidate)) ?? candidates[0];
  }

  /** Places the rows that waited. A gold that differs only by the words that the questions swap is the key's. */
  *finish(troubles: Trouble[]): Generator<Row> {
    const swaps = new Map<string, string>();
    for (const { row, task } of this.waiting.some(({ task }) => !task) ? this.placeReworded() : []) {
      troubles.push(reworded(row));
      const [theirs, ours] = [normalWords(row.result.question), normalWords(task?.question)];
      for (const [at, word] of theirs.length === ours.length ? theirs.entries() : [])
        if (word !== ours[at]) swaps.set(word, ours[at] ?? word);
    }
    for (const { row, task } of this.waiting) {
      const [theirs, ours] = [normalWords(row.result.gold), normalWords(task?.gold)];
      const isOurs = (word: string, at: number): boolean =>
        [word, swaps.get(word), `${swaps.get(word.slice(0, -1))}s`, swaps.get(`${word}s`)?.slice(0, -1)].includes(
          ours[at],
        );
      if (task && theirs.length === ours.length && theirs.every(isOurs)) row.result.gold = undefined;
      yield this.record(row, task, task?.task ?? row.result.question ?? row.result.task);
    }
  }

  private placeReworded(): Waiting[] {
    const tasks = (this.guide.key?.tasks ?? []).filter(
      ({ track }) => !this.guide.key?.tracks.has(this.track ?? "") || track === this.track,
    );
    const positions = new Map(tasks.map((task, at) => [task, at]));
    const byGold = groupBy(this.guide.hidesGold ? [] : tasks, ({ gold }) => normalText(gold));
    let previous: Waiting | undefined;
    return this.waiting.filter((waiting) => {
      if (waiting.task) return false;
      const { result } = waiting.row;
      const before = previous && previous.after === waiting.after ? previous.task : waiting.after;
      const start = before ? (positions.get(before) ?? -1) + 1 : 0;
      const sharing = result.gold === undefined ? [] : (byGold.get(normalText(result.gold)) ?? []);
      const asked = normalWords(result.question);
      const [best] = [...tasks.slice(start, start + NEXT_TRIED), ...sharing.slice(0, SAME_GOLD_TRIED)]
        .filter((task) => !this.used(result).has(task) && (!result.ability || result.ability === task.ability))
        .map((task) => {
          const least = this.hasGoldOf(result, task) ? ALIKE.withGold : ALIKE.byPosition;
          return { task, margin: wordF1(asked, normalWords(task.question)) - least };
        })
        .filter(({ margin }) => margin >= 0)
        .sort((a, b) => b.margin - a.margin);
      if (!best) return false;
      waiting.task = best.task;
      previous = waiting;
      this.used(result).add(best.task);
      return true;
    });
  }

  private used({ trial = 0 }: Result): Set<KeyTask> {
    const used = this.usedByTrial.get(trial) ?? new Set();
    this.usedByTrial.set(trial, used);
    return used;
  }

  private hasGoldOf({ gold }: Result, task: KeyTask): boolean {
    if (this.guide.hidesGold || gold === undefined) return gold === undefined && !task.unanswerable;
    return task.gold !== undefined && (sameGold(task.gold, gold) || sameGold(gold, task.gold));
  }

  private record(row: Row, task: KeyTask | undefined, id: string): Row {
    const { result } = row;
    result.task = id;
    result.track ??= this.track ?? (row.hasId ? undefined : task?.track);
    // A list of golds that includes the key's is no other gold.
    if (task && Array.isArray(result.gold) && this.hasGoldOf(result, task)) result.gold = task.gold;
    // A log that only names what was retrieved gets the words from the key, so that a wrong answer can be traced.
    for (const item of task && Array.isArray(result.retrieved) ? result.retrieved : [])
      if (typeof item !== "string" && !item.text) item.text = this.turnText(task?.episode, item.id ?? "");
    if (task && result.track === this.guide.benchmark?.borrowingTrack)
      Object.assign(result, task, { track: result.track });
    this.refine?.(result, task);
    return row;
  }
}
