import type { Metric } from "./metric";

/** The id of the metric, and of its grader. */
export const SERVER_JUDGE = "server-judge";

export const serverJudge: Metric = {
  id: SERVER_JUDGE,
  name: "Server's judge",
  description: "The mean of the verdicts of the server's own judge. An answer without a readable one is ungraded.",
  range: [0, 1],
  direction: "higher",
  unit: "percent",
  grader: SERVER_JUDGE,
  measure: "score",
  aggregation: "mean",
  listed: true,
};

type Rules = { metrics: [string, ...string[]]; judgePrompt?: string };
type Defined = { tracks: Rules[]; otherTracks?: Rules; metrics: Metric[] };

/** A definition need only give a track its `judgePrompt`: the metric follows. */
export function withServerJudge<Definition extends Defined>(definition: Definition): Definition {
  const { tracks, otherTracks, metrics } = definition;
  if (![...tracks, otherTracks].some((rules) => rules?.judgePrompt)) return definition;
  const judged = (rules: Rules): Rules =>
    rules.judgePrompt && !rules.metrics.includes(SERVER_JUDGE)
      ? { ...rules, metrics: [...rules.metrics, SERVER_JUDGE] }
      : rules;
  return {
    ...definition,
    tracks: tracks.map(judged),
    otherTracks: otherTracks && judged(otherTracks),
    metrics: [...metrics.filter(({ id }) => id !== SERVER_JUDGE), serverJudge],
  };
}
