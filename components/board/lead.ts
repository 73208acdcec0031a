import { countOf, formatValue, formatWithUnit } from "@/components/ui/format";
import { abilityName, type Metric } from "@/lib/core/benchmarks";
import { type Board, type Cohort, type Lead, leadOf, type Row, rewardsBrevity, SERVER_JUDGE } from "@/lib/core/boards";

const MOST_NAMED = 3;
const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

function nameOf({ contender: { baseline, synthetic }, name }: Row): string {
  const marks = [synthetic && "synthetic", baseline && "baseline"].filter(Boolean);
  return marks.length ? `${name} (${marks.join(" ")})` : name;
}

export const inSentence = ({ id, name }: Metric): string => (id === SERVER_JUDGE ? "the server's judge" : name);

function standingOf(board: Board, { leader, runnerUp, of }: Lead): string {
  const { metric, figure } = leader;
  const ability = board.ability ? ` on ${abilityName(board.benchmark, board.ability)}` : "";
  const score = `${formatWithUnit(figure?.value ?? 0, metric)} by ${inSentence(metric)}${ability}`;
  if (!runnerUp) return `${nameOf(leader)} is the only ranked run, with ${score}.`;
  const gap = formatValue(Math.abs((figure?.value ?? 0) - (runnerUp.figure?.value ?? 0)), metric);
  const first = `${nameOf(leader)} leads ${of} comparable runs with ${score}`;
  if (!/[1-9]/.test(gap))
    return `${nameOf(leader)} and ${nameOf(runnerUp)} are level at the top of ${of} comparable runs, with ${score}.`;
  return `${first}, ${gap}${metric.unit === "percent" ? " points" : ""} ahead of ${nameOf(runnerUp)}.`;
}

function verdictOf(board: Board, { leader, runnerUp, tied, sameReasoner }: Lead): string {
  if (!runnerUp) return "";
  if (tied.length) {
    const rivals = tied.length > MOST_NAMED ? countOf(tied.length, "other run") : EITHER.format(tied.map(nameOf));
    return `There is no clear winner: paired tests cannot tell it from ${rivals}.`;
  }
  const real = "The lead is real: paired tests put it ahead of every other.";
  if (leader.ranking?.lengthsDiffer && rewardsBrevity({ ...board, metric: leader.metric }))
    return `${real} It may come from shorter answers, and not from memory.`;
  if (sameReasoner) return real;
  const areNamed = leader.contender.reasoner !== null && runnerUp.contender.reasoner !== null;
  return `${real} The first two ${areNamed ? "have different reasoners" : "do not both name their reasoner"}, so it may come from the model, and not from memory.`;
}

/** Who leads a cohort, and whether the lead is real, as the page and the exports say it. Null if no public run is ranked. */
export function leadText(board: Board, cohort: Cohort): [standing: string, verdict: string] | null {
  const lead = leadOf(cohort);
  return lead && [standingOf(board, lead), verdictOf(board, lead)];
}
