export { blockingCodes, Findings } from "./findings";
export { sameGold } from "./gold";
export type { Graded } from "./grade";
export { AUTO, graders } from "./graders";
export { SCORER_VERSION, type Scored, Scorer, type ScorerOptions } from "./scorer";
export type { MetricSummary, TaskValue, TrackSummary } from "./summary";
export { clusterOf } from "./tally";
