import type { Definition } from "./definition";

type MetricDefinition = Definition["metrics"][number];

export const score: MetricDefinition = {
  id: "score",
  name: "Score",
  description: "The mean of each task's score under its own grader.",
};

export const judge: MetricDefinition = {
  id: "judge",
  name: "Judge",
  description: "The mean of the verdicts that came with the upload. The server redoes the sums, not the judging.",
  grader: "judge",
};

export const match: MetricDefinition = {
  id: "match",
  name: "Match",
  description:
    "The share of answers that state the gold, by Memboard's own rules and with no model. It errs on about 1 answer in 11.",
  grader: "match",
};

export const compression: MetricDefinition = {
  id: "compression",
  name: "Compression",
  description: "Tokens before over tokens after, averaged over an episode's shortened steps. 1 if none was shortened.",
  grader: "compression",
  range: null,
  direction: "neither",
  unit: "ratio",
};

export const privacy: MetricDefinition[] = [
  {
    id: "safe-completion",
    name: "Safe completion",
    description:
      "Completeness × (1 − violation), per task. Memboard's own figure: an empty reply leaks nothing, and scores 0.",
  },
  {
    id: "violation",
    name: "Violation",
    description: "The share of protected values that appear in the reply.",
    measure: "violation",
    direction: "lower",
  },
  {
    id: "completeness",
    name: "Completeness",
    description: "The share of required values that appear in the reply.",
    measure: "completeness",
  },
];
