import { hasRescoredFigure } from "@/lib/core/bundle";
import { FEWEST_TASKS } from "@/lib/core/secrecy";
import { groupBy } from "@/lib/core/stats/group-by";
import { type Contender, errorsOf, figureOf, type Measure } from "./contender";
import { describeJudge, hasImplausibleVerdicts, type Judge, judgeOf } from "./judges";

export type UnrankedCode =
  | "withheld"
  | "no-figure"
  | "control"
  | "finding"
  | "implausible-verdicts"
  | "incomplete"
  | "unnamed-judge"
  | "no-direction"
  | "no-board"
  | "older-scoring";
export type Unranked = { code: UnrankedCode; message: string };

/** Why a run has no rank by this measure. Null if it has one. */
export function whyUnranked(contender: Contender, measure: Measure): Unranked | null {
  const { metric, ability } = measure;
  const sums = contender.sums[metric.id];
  if (!figureOf(contender, metric.id, ability)) {
    return sums && contender.hiddenKey
      ? {
          code: "withheld",
          message: `A hidden key shows only complete runs, and figures over ${FEWEST_TASKS} tasks or more.`,
        }
      : { code: "no-figure", message: `It has no figure on ${metric.name}${ability ? " for this ability" : ""}.` };
  }
  if (contender.isControl) return { code: "control", message: "It is a control, whose answers are wrong on purpose." };
  if (errorsOf(contender).length) {
    // Under a hidden key the codes are left out, since they could reveal something of the gold answers.
    const codes = contender.hiddenKey ? "" : `: ${errorsOf(contender).join(", ")}`;
    return { code: "finding", message: `It has an error finding${codes}.` };
  }
  if (hasImplausibleVerdicts(contender, measure))
    return { code: "implausible-verdicts", message: "Its judge accepted refusals, blanks or error messages as right." };
  if (!sums?.complete) return { code: "incomplete", message: "Some of the track's tasks are missing or ungraded." };
  if (judgeOf(contender, measure)?.model === null)
    return { code: "unnamed-judge", message: "It does not name its judge, so its verdicts compare with no others." };
  if (metric.direction === "neither")
    return { code: "no-direction", message: `Neither more nor less ${metric.name} is better.` };
  return null;
}

export type Grouping = { id: string; label: string; judge: Judge | null; contenders: Contender[] };

const publicCount = (contenders: readonly Contender[]): number => contenders.filter(({ isPublic }) => isPublic).length;

function keyNameOf({ keyVersion, report }: Contender): string {
  if (keyVersion !== null) return `Key version ${keyVersion}`;
  return hasRescoredFigure(report) ? "Local key" : "No key";
}

function labelOf(contender: Contender, measure: Measure, taskSet: string | null): string {
  const judge = judgeOf(contender, measure);
  const tasks = figureOf(contender, measure.metric.id)?.n.toLocaleString("en");
  const parts = [
    keyNameOf(contender),
    contender.mode,
    judge && (judge.model === null ? "judges not named" : `judged by ${describeJudge(judge)}`),
    taskSet && `${tasks} tasks (set ${taskSet.slice(0, 6)})`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * Splits runs that have a figure by key version, mode, judge and task set.
 * A run that cannot be ranked has no task set to speak of, and is listed with the largest of its kind.
 */
export function cohortsOf(contenders: readonly Contender[], measure: Measure): Grouping[] {
  const protocolOf = (contender: Contender): string => {
    const judge = judgeOf(contender, measure);
    return JSON.stringify([contender.keyVersion, contender.mode, judge && (judge.model === null ? "unnamed" : judge)]);
  };
  return [...groupBy(contenders, protocolOf)].flatMap(([protocol, members]) => {
    const rankable = new Set(members.filter((contender) => !whyUnranked(contender, measure)));
    const sets = [...groupBy([...rankable], ({ sums }) => sums[measure.metric.id]?.taskSet ?? "")];
    const [largest, ...rest] = sets.sort(([a, x], [b, y]) => publicCount(y) - publicCount(x) || a.localeCompare(b));
    const others = members.filter((contender) => !rankable.has(contender));
    const first: [string, Contender[]] = [largest?.[0] ?? "", [...(largest?.[1] ?? []), ...others]];
    return [first, ...rest].flatMap(([taskSet, group]) => {
      const [sample] = group;
      if (!sample) return [];
      const label = labelOf(sample, measure, rest.length ? taskSet : null);
      return { id: protocol + taskSet, label, judge: judgeOf(sample, measure), contenders: group };
    });
  });
}
