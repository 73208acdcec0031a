import { match } from "./common-metrics";
import { CONTEXT_LENGTHS } from "./context-lengths";
import type { Definition } from "./definition";
import { mmpoPublished } from "./published/mmpo";

const cost = { range: null, direction: "lower", grader: "recorded" } as const;
const COUNTED = "As in MEM1, it is counted with gpt-4o-mini's tokenizer and leaves out the rows that matched nothing.";

export const mmpo: Definition = {
  id: "mmpo",
  name: "MMPO",
  description: "The three long-horizon tasks of the MMPO paper, in which an agent rewrites one text memory each turn.",
  url: "https://arxiv.org/abs/2605.30159",
  tracks: [
    {
      id: "ruler-hotpotqa",
      name: "RULER-HotpotQA",
      description: "The same 128 two-hop questions, hidden in contexts of ten lengths from 7K to 3.5M tokens.",
      grader: "memagent",
      metrics: ["sub-em", "match", "sub-em-strict", "em", "f1"],
      shares: ["em", "f1"],
      family: "multi-hop",
      expected: 128 * CONTEXT_LENGTHS.size,
      dropsErrors: true,
      note: 'Sub-EM is generous: "World War I" passes for "World War II". At one length, one question is 0.78 points.',
    },
    {
      id: "multi-objective-qa",
      name: "Multi-objective QA",
      description: "Search for the answers to several questions at once, and give them all in one reply.",
      grader: "mem1",
      metrics: ["em", "f1", "peak-tokens", "peak-tokens-uncompressed"],
      family: "multi-hop",
      expected: 1000,
      modeSlice: "objectives",
      note: "EM and F1 are sums over a task's objectives, and not percentages. Each number of objectives is ranked alone.",
    },
    {
      id: "webshop",
      name: "WebShop",
      description: "Find and buy a product that fits a request, in a simulated shop.",
      grader: "reward",
      metrics: ["reward", "peak-tokens", "peak-tokens-uncompressed"],
      family: "acting",
      expected: 500,
      note: "Rewards come with the upload, since working them out needs the shop's catalogue.",
    },
  ],
  metrics: [
    { id: "sub-em", name: "Sub-EM", description: "The answer contains the gold, or the gold contains the answer." },
    match,
    { id: "sub-em-strict", name: "Strict sub-EM", description: "The answer contains the gold.", measure: "strict" },
    {
      id: "em",
      name: "EM",
      description: "Exact matches after normalising, summed over a task's questions.",
      measure: "em",
      range: null,
      unit: "number",
    },
    {
      id: "f1",
      name: "F1",
      description: "Word overlap with the gold, summed over a task's questions.",
      measure: "f1",
      range: null,
      unit: "number",
    },
    { id: "reward", name: "Reward", description: "How well the purchase fits the request." },
    {
      ...cost,
      id: "peak-tokens",
      name: "Peak tokens",
      description: `The largest context of an agent that keeps only its previous turn. ${COUNTED}`,
      measure: "peak-tokens",
      unit: "tokens",
    },
    {
      ...cost,
      id: "peak-tokens-uncompressed",
      name: "Peak tokens, uncompressed",
      description: `The largest context of an agent that keeps every turn. ${COUNTED}`,
      measure: "peak-tokens-uncompressed",
      unit: "tokens",
    },
    {
      ...cost,
      id: "dependency",
      name: "Dependency",
      description: "Pairs of a generated token and a token before it. Quoted only.",
      unit: "number",
    },
    { ...cost, id: "seconds", name: "Seconds", description: "The time that a task took. Quoted only.", unit: "number" },
  ],
  slices: [
    { id: "length", name: "Context length", values: [...CONTEXT_LENGTHS.values()] },
    { id: "objectives", name: "Objectives" },
  ],
  published: mmpoPublished,
};
