import { groupBy } from "@/lib/core/stats/group-by";
import { type Entry, figureOf, type Measure } from "./entry";
import { describeJudge, type Judge, judgeOf } from "./judges";

export type UnrankedCode =
  | "withheld"
  | "no-figure"
  | "control"
  | "finding"
  | "incomplete"
  | "unnamed-judge"
  | "no-direction"
  | "no-board"
  | "older-scoring";
export type Unranked = { code: UnrankedCode; message: string };

/** Why a run has no rank by this measure. Null if it has one. */
export function whyUnranked(entry: Entry, measure: Measure): Unranked | null {
  const { metric, ability } = measure;
  const sums = entry.sums[metric.id];
  if (!figureOf(entry, metric.id, ability)) {
    return sums && entry.hiddenKey
      ? { code: "withheld", message: "A hidden key shows only complete runs, and figures over 30 tasks or more." }
      : { code: "no-figure", message: `It has no figure on ${metric.name}${ability ? " for this ability" : ""}.` };
  }
  if (entry.isControl) return { code: "control", message: "It is a control, whose answers are wrong on purpose." };
  if (entry.blockedBy.length) {
    // Which finding it is could tell something of the gold.
    const codes = entry.hiddenKey ? "" : `: ${entry.blockedBy.join(", ")}`;
    return { code: "finding", message: `It has an error finding${codes}.` };
  }
  if (!sums?.complete) return { code: "incomplete", message: "Some of the track's tasks are missing or ungraded." };
  if (judgeOf(entry, measure)?.model === null)
    return { code: "unnamed-judge", message: "It does not name its judge, so its verdicts compare with no others." };
  if (metric.direction === "neither")
    return { code: "no-direction", message: `Neither more nor less ${metric.name} is better.` };
  return null;
}

export type Grouping = { id: string; label: string; judge: Judge | null; entries: Entry[] };

const publicCount = (entries: readonly Entry[]): number => entries.filter(({ isPublic }) => isPublic).length;

function labelOf(entry: Entry, measure: Measure, taskSet: string | null): string {
  const judge = judgeOf(entry, measure);
  const tasks = figureOf(entry, measure.metric.id)?.n.toLocaleString("en");
  const parts = [
    entry.keyVersion === null ? "No key" : `Key version ${entry.keyVersion}`,
    entry.mode,
    judge && (judge.model === null ? "judges not named" : `judged by ${describeJudge(judge)}`),
    taskSet && `${tasks} tasks (set ${taskSet.slice(0, 6)})`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * Splits runs that have a figure by key version, mode, judge and task set.
 * A run that cannot be ranked has no task set to speak of, and is listed with the largest of its kind.
 */
export function cohortsOf(entries: readonly Entry[], measure: Measure): Grouping[] {
  const protocolOf = (entry: Entry): string => {
    const judge = judgeOf(entry, measure);
    return JSON.stringify([entry.keyVersion, entry.mode, judge && (judge.model === null ? "unnamed" : judge)]);
  };
  return [...groupBy(entries, protocolOf)].flatMap(([protocol, members]) => {
    const rankable = new Set(members.filter((entry) => !whyUnranked(entry, measure)));
    const sets = [...groupBy([...rankable], ({ sums }) => sums[measure.metric.id]?.taskSet ?? "")];
    const [largest, ...rest] = sets.sort(([a, x], [b, y]) => publicCount(y) - publicCount(x) || a.localeCompare(b));
    const others = members.filter((entry) => !rankable.has(entry));
    const first: [string, Entry[]] = [largest?.[0] ?? "", [...(largest?.[1] ?? []), ...others]];
    return [first, ...rest].flatMap(([taskSet, group]) => {
      const [sample] = group;
      if (!sample) return [];
      const label = labelOf(sample, measure, rest.length ? taskSet : null);
      return { id: protocol + taskSet, label, judge: judgeOf(sample, measure), entries: group };
    });
  });
}
