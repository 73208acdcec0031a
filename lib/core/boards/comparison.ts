import type { Metric } from "@/lib/core/benchmarks";
import type { Figure } from "@/lib/core/bundle";
import type { FoldedValue } from "@/lib/core/stats";
import { differencesOf, mean, meanDifference, sharedTasks, subtract } from "@/lib/core/stats";
import { lengthsDiffer, rewardsBrevity } from "./answer-length";
import { type Contender, clustersOf, figureOf, type Measure } from "./contender";
import { sameModel } from "./gains";
import { describeJudge, judgeOf, sameJudge } from "./judges";

/** Two runs on the tasks that they share, in the whole track or one ability. `difference` is first minus second. */
export type Difference = { ability?: string; first: number; second: number; difference: Figure };

/** From the catalog's sums, which line up only if the runs have the same tasks. Null if they do not. */
export function differencesBySums(first: Contender, second: Contender, measure: Measure): Difference[] | null {
  const { id, range } = measure.metric;
  if (first.sums[id]?.taskSet !== second.sums[id]?.taskSet || first.keyVersion !== second.keyVersion) return null;
  const abilities = Object.keys(first.report.metrics[id]?.abilities ?? {});
  return [undefined, ...abilities].flatMap((ability) => {
    const [a, b] = [figureOf(first, id, ability), figureOf(second, id, ability)];
    const [own, other] = [first, second].map((contender) => clustersOf(contender, { ...measure, ability }));
    if (!a || !b || !own || own.sums.length !== other?.sums.length) return [];
    return { ability, first: a.value, second: b.value, difference: meanDifference(subtract(own, other), range) };
  });
}

/** Only a mean can be taken over some of its tasks. */
export function differencesByTasks(first: FoldedValue[], second: FoldedValue[], metric: Metric): Difference[] {
  const shared = metric.aggregation === "mean" ? sharedTasks(first, second) : [];
  const groups = new Map<string | undefined, typeof shared>(shared.length ? [[undefined, shared]] : []);
  for (const task of shared)
    if (task.ability !== null) groups.get(task.ability)?.push(task) ?? groups.set(task.ability, [task]);
  return Array.from(groups, ([ability, tasks]) => ({
    ability,
    first: mean(tasks.map(({ value }) => value)) ?? 0,
    second: mean(tasks.map(({ other }) => other)) ?? 0,
    difference: meanDifference(differencesOf(tasks), metric.range),
  }));
}

/** A retrieved context half as large again is another budget. */
const BUDGET_RATIO = 1.5;

/** What, besides memory, may account for a difference. */
export function confoundsOf(first: Contender, second: Contender, measure: Measure): string[] {
  const both = (of: (contender: Contender) => string | number | null | undefined): string =>
    [first, second].map((contender) => of(contender) ?? "not stated").join(" against ");
  const [judge, otherJudge] = [judgeOf(first, measure), judgeOf(second, measure)];
  const [chars, otherChars] = [first.report.contextChars, second.report.contextChars];
  const judgeName = (contender: Contender): string => {
    const found = judgeOf(contender, measure);
    return found ? describeJudge(found) : "a rule";
  };
  return [
    !sameModel(first.reasoner, second.reasoner) && `The reasoners differ: ${both(({ reasoner }) => reasoner)}.`,
    first.reasoner === null &&
      second.reasoner === null &&
      first.uploadId !== second.uploadId &&
      "Neither run names its reasoner.",
    !sameJudge(judge, otherJudge) && `The judges differ: ${both(judgeName)}.`,
    judge?.model === null && otherJudge?.model === null && "Neither run names its judge.",
    chars &&
      otherChars &&
      Math.max(chars, otherChars) > BUDGET_RATIO * Math.min(chars, otherChars) &&
      `The retrieval budgets differ: ${both(({ report }) => Math.round(report.contextChars ?? 0).toLocaleString("en"))} characters a task.`,
    first.mode !== second.mode && `The modes differ: ${both(({ mode }) => mode)}.`,
    first.keyVersion !== second.keyVersion && `The key versions differ: ${both(({ keyVersion }) => keyVersion)}.`,
    rewardsBrevity(measure) &&
      lengthsDiffer(first.report, second.report) &&
      `${measure.metric.name} rewards short answers, and the lengths differ over twofold: ${both(({ report }) => report.answerWords?.toFixed(1))} words.`,
  ].flatMap((confound) => confound || []);
}
