import { compression, match } from "./common-metrics";
import type { Definition } from "./definition";
import { memrmMetrics } from "./memrm-metrics";
import { memgymPublished, memgymQuotedMetrics } from "./published/memgym";
import { SERVER_JUDGE, serverJudge } from "./server-judge";
import baseSplit from "./tau2-tasks/base.json";

export const DR_STRATA = ["3hop", "4hop", "56hop"] as const;

const acting: Pick<Definition["tracks"][number], "grader" | "metrics" | "family"> = {
  grader: "reward",
  metrics: ["success", "compression"],
  family: "acting",
};

export const memgym: Definition = {
  id: "memgym",
  name: "MemGym",
  description: "Memory strategies for agents at long tasks, each beside the same reasoner without one.",
  url: "https://arxiv.org/abs/2605.20833",
  tracks: [
    {
      ...acting,
      id: "tau2",
      name: "τ²-bench",
      description: "Customer service with tools, pooled over four domains, while the history is being compacted.",
      tasks: Object.entries(baseSplit).flatMap(([domain, ids]) => ids.map((id) => `${domain}/${id}`)),
      note: "Not comparable with τ²-bench's own board: errors count as failures, telecom runs with no user, and the cap is 100 steps. The baseline keeps the full history.",
    },
    {
      ...acting,
      id: "swe-gym",
      name: "SWE-Gym",
      description: "Resolve issues in real repositories.",
      note: "Test outcomes come with the upload. The baseline keeps the full history.",
    },
    {
      ...acting,
      id: "webarena",
      name: "WebArena-Infinity",
      description: "Carry out tasks in web applications.",
      note: "Live, prefix and smart-replay runs are ranked apart, and offline replay not at all. The baseline keeps the full history.",
    },
    {
      id: "codeqa",
      name: "CodeQA",
      description: "Answer questions on a repository's history once its documents have left the context.",
      grader: "judge",
      metrics: ["score", SERVER_JUDGE, "fact-recall"],
      family: "recall",
      note: "A task is one instance, scored by the share of its questions that were right. The token budget is the run's mode. The baseline retains nothing.",
    },
    {
      id: "dr",
      name: "Deep research",
      description: "Answer a question of three to six hops from documents that are shown one turn at a time.",
      grader: "judge",
      metrics: ["score", "match", SERVER_JUDGE, "fact-recall"],
      family: "multi-hop",
      note: "The answering model judges its own answers. The baseline retains nothing; ir_passthrough keeps every document.",
    },
    {
      id: "memrm",
      name: "MemRM",
      description: "Reward models that tell whether a compaction was safe.",
      grader: "prediction",
      metrics: ["auroc", "ece", "accuracy", "coverage", "covered-accuracy", "safe-f1", "harmful-f1"],
      note: "Each dataset is ranked apart. Probabilities and labels come with the upload, and every figure is redone from them.",
    },
  ],
  metrics: [
    {
      id: "success",
      name: "Success",
      description: "The share of tasks with a full reward. Errors count as failures.",
      measure: "success",
    },
    compression,
    match,
    serverJudge,
    {
      id: "score",
      name: "Score",
      description: "CodeQA: the share of an instance's questions that were right. Deep research: the judge's mark.",
      redoneBy: ["codeqa-keywords", "codeqa-verdicts"],
      overshoots: true,
    },
    {
      id: "fact-recall",
      name: "Fact recall",
      description: "The share of a task's facts found in its answers (CodeQA) or notes (deep research).",
      grader: "recorded",
      measure: "fact-recall",
      redoneBy: ["codeqa-keywords", "codeqa-verdicts", "dr-notes"],
      overshoots: true,
    },
    ...memrmMetrics,
    ...memgymQuotedMetrics,
  ],
  published: memgymPublished,
  slices: [
    { id: "domain", name: "Domain", values: Object.keys(baseSplit) },
    { id: "repository", name: "Repository" },
    { id: "app", name: "App" },
    { id: "difficulty", name: "Difficulty", values: ["easy", "medium", "hard"] },
    {
      id: "stratum",
      name: "Hops",
      values: [...DR_STRATA],
      names: { "3hop": "3 hops", "4hop": "4 hops", "56hop": "5 or 6 hops" },
    },
    { id: "budget", name: "Token budget", values: ["10k", "50k", "100k", "500k"] },
    { id: "perturbation", name: "Perturbation" },
  ],
};
