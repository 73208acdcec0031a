import {
  type Contender,
  describeJudge,
  judgeOf,
  lengthsDiffer,
  type Measure,
  rewardsBrevity,
  sameJudge,
  sameModel,
} from "@/lib/core/boards";
import { formatCount } from "@/lib/core/format-count";
import { SEED, varyingParameters } from "@/lib/core/parameters";

/** Two runs have different retrieval budgets if one retrieves over this many times as much text as the other. */
const BUDGET_RATIO = 1.5;

/** Between two settings of one system, how much is retrieved is part of what is being compared. */
const areSettingsOfOneSystem = (first: Contender, second: Contender): boolean =>
  first.system === second.system &&
  varyingParameters([first.parameters, second.parameters]).some((name) => name !== SEED);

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
    !sameModel(first.reasoner, second.reasoner) &&
      (first.reasoner === null || second.reasoner === null
        ? `Only one run names its reasoner, which is ${first.reasoner ?? second.reasoner}.`
        : `The reasoners differ: ${both(({ reasoner }) => reasoner)}.`),
    first.reasoner === null &&
      second.reasoner === null &&
      first.uploadId !== second.uploadId &&
      "Neither run names its reasoner.",
    !sameJudge(judge, otherJudge) && `The judges differ: ${both(judgeName)}.`,
    judge?.model === null && otherJudge?.model === null && "Neither run names its judge.",
    chars &&
      otherChars &&
      !areSettingsOfOneSystem(first, second) &&
      Math.max(chars, otherChars) > BUDGET_RATIO * Math.min(chars, otherChars) &&
      `The retrieval budgets differ: ${both(({ report }) => formatCount(report.contextChars ?? 0))} characters a task.`,
    first.mode !== second.mode && `The modes differ: ${both(({ mode }) => mode)}.`,
    first.keyVersion !== second.keyVersion && `The key versions differ: ${both(({ keyVersion }) => keyVersion)}.`,
    rewardsBrevity(measure) &&
      lengthsDiffer(first.report, second.report) &&
      `${measure.metric.name} rewards short answers, and the lengths differ over twofold: ${both(({ report }) => report.answerWords?.toFixed(1))} words.`,
  ].flatMap((confound) => confound || []);
}
