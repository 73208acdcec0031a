import type { Definition } from "./definition";
import baseSplit from "./tau2-tasks/base.json";

type MetricDefinition = Definition["metrics"][number];

const MOST_PASSES = 8;

const passes = (k: number): MetricDefinition => ({
  id: `pass^${k}`,
  name: `pass^${k}`,
  description:
    k === 1
      ? "The share of a task's trials that succeed, averaged over tasks."
      : `The chance that ${k} trials of a task all succeed, averaged over tasks. Every task needs ${k} trials or more.`,
  measure: "success",
  passes: k,
});

const furtherPasses = Array.from({ length: MOST_PASSES - 1 }, (_, index) => passes(index + 2));

const rules: NonNullable<Definition["otherTracks"]> = {
  grader: "reward",
  metrics: ["pass^1", ...furtherPasses.map(({ id }) => id)],
  family: "acting",
  dropsErrors: true,
  note: "Action and communication checks are redone from the transcript. Database, environment and natural-language verdicts come with the upload.",
};

export const tau2: Definition = {
  id: "tau2",
  name: "τ²-bench",
  description: "Customer-service agents that follow a policy, use tools and talk to a simulated user.",
  url: "https://github.com/sierra-research/tau2-bench",
  tracks: [
    {
      ...rules,
      id: "airline",
      name: "Airline",
      description: "Book, change and cancel flights.",
      tasks: baseSplit.airline,
    },
    {
      ...rules,
      id: "retail",
      name: "Retail",
      description: "Return, exchange and change orders.",
      tasks: baseSplit.retail,
    },
    {
      ...rules,
      id: "telecom",
      name: "Telecom",
      description: "Repair a phone's service together with a user who has tools too.",
      tasks: baseSplit.telecom,
    },
    {
      ...rules,
      id: "banking_knowledge",
      name: "Banking knowledge",
      description: "Serve a bank's customers from a body of documents.",
      expected: 97,
    },
    { ...rules, id: "mock", name: "Mock", description: "The harness's toy domain.", tasks: baseSplit.mock },
  ],
  otherTracks: rules,
  metrics: [passes(1), ...furtherPasses],
};
