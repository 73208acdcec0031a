export { blockingCodes, Findings } from "./findings";
export { sameGold } from "./gold";
export { AUTO, graders } from "./graders";
export { type Admitted, type Gradable, Scorer, type ScorerOptions, type Totals } from "./scorer";
export type { TaskValue, TrackSummary } from "./summary";
export { clusterOf } from "./tally";
