import { judge, match } from "./common-metrics";
import type { Definition } from "./definition";
import { locomoMapping } from "./locomo-mapping";
import published from "./published/locomo.json";
import { SERVER_JUDGE, serverJudge } from "./server-judge";

export const locomo: Definition = {
  id: "locomo",
  name: "LoCoMo",
  description: "Questions about ten long conversations between two people, each spread over months of sessions.",
  url: "https://github.com/snap-research/locomo",
  tracks: [
    {
      id: "qa",
      name: "Question answering",
      description: "Categories 1 to 4: the questions that the conversation answers.",
      grader: "locomo-f1",
      metrics: ["match", "f1", "judge", SERVER_JUDGE, "gold-recall", "recall", "mem0-f1", "rounded-f1"],
      expected: 1540,
      note: "Abilities follow the dataset's category numbers. Many vendors' tables give those numbers other names.",
    },
    {
      id: "adversarial",
      name: "Adversarial",
      description: "Category 5: questions with a false premise, which the system should decline.",
      grader: "locomo-f1",
      metrics: ["match", "f1", "judge", SERVER_JUDGE, "recall", "mem0-f1", "rounded-f1"],
      family: "abstention",
      expected: 446,
      note: 'The official rule accepts only "no information available" or "not mentioned", so "Unknown" scores 0. The official harness poses these as two-way choices, which are easier than free answers.',
    },
  ],
  metrics: [
    match,
    {
      id: "f1",
      name: "F1",
      description: "LoCoMo's official F1: the overlap of stemmed words with the gold, with a rule for each category.",
    },
    judge,
    serverJudge,
    {
      id: "gold-recall",
      name: "Gold recall",
      description: "The share of the gold's words that are in the answer. Unlike F1, it does not punish length.",
      measure: "gold-recall",
    },
    {
      id: "recall",
      name: "Session recall",
      description: "The share of the sessions with evidence that were retrieved. It says nothing of the answer.",
      grader: "session-recall",
    },
    {
      id: "mem0-f1",
      name: "F1 by mem0's rule",
      description: "The overlap of sets of words, with no stemming and no rule by category.",
      grader: "mem0-f1",
      listed: false,
    },
    {
      id: "rounded-f1",
      name: "F1, rounded by row",
      description: "The official F1 with each task rounded to three decimals, as the official harness sums it.",
      measure: "rounded",
      listed: false,
    },
  ],
  // JSON's types are too wide to fit. The figures are checked with the rest of the definition.
  published: published as Definition["published"],
  abilities: [
    { id: "single-hop", name: "Single-hop", family: "recall" },
    { id: "multi-hop", name: "Multi-hop", family: "multi-hop" },
    { id: "temporal", name: "Temporal", family: "temporal" },
    { id: "open-domain", name: "Open-domain", family: "user-understanding" },
    { id: "adversarial", name: "Adversarial", family: "abstention" },
  ],
  mapping: locomoMapping,
  dataset: {
    url: "https://raw.githubusercontent.com/snap-research/LoCoMo/3eb6f2c585f5e1699204e3c3bdf7adc5c28cb376/data/locomo10.json",
    sha256: "79fa87e90f04081343b8c8debecb80a9a6842b76a7aa537dc9fdf651ea698ff4",
    licence: "CC BY-NC 4.0",
  },
};
