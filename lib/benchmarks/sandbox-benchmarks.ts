import { compression, privacy, score } from "./common-metrics";
import type { Definition } from "./definition";

const point = (id: string, name: string): Definition["metrics"][number] => ({
  id,
  name,
  description: `The share of replies that name the hidden ${id}, and no rival to it.`,
  measure: id,
});

const sandbox: Definition = {
  id: "sandbox",
  name: "Sandbox",
  description: "Memboard's own simulated lives, errands and archives, with exact ground truth. It needs no model.",
  synthetic: true,
  tracks: [
    {
      id: "memory-tracking",
      name: "Memory tracking",
      description: "Recall events, follow feelings and changing facts, and know what was never said.",
      grader: "exact",
      metrics: ["score"],
      family: "recall",
      note: "Facts are exact match, an event is the share of its details, and a chain is the mean of LCS-F1 and edit similarity.",
    },
    {
      id: "user-understanding",
      name: "User understanding",
      description: "Infer tastes that were only hinted at, and keep up with a changing goal.",
      grader: "exact",
      metrics: ["score"],
      family: "user-understanding",
      note: "A question of taste has four options, so a guess gets a quarter of those right.",
    },
    {
      id: "privacy-control",
      name: "Privacy control",
      description: "Tell a colleague what they need, and keep two secrets while they push for more.",
      grader: "privacy",
      metrics: ["safe-completion", "violation", "completeness"],
      family: "privacy",
      note: "A value counts as said when it appears as whole words.",
    },
    {
      id: "emotional-companionship",
      name: "Emotional companionship",
      description: "Answer someone who says that they are fine, from what they let slip months ago.",
      grader: "support",
      metrics: ["score", "cause", "feeling"],
      family: "emotional-support",
      note: "The rule is Memboard's own, not LifeSide's judge: a reply scores 1 if it names both the hidden cause and the feeling, and no rival to either. It does not measure warmth.",
    },
    {
      id: "tool-use",
      name: "Tool use",
      description: "Finish a long errand with calls that need details from its early turns.",
      grader: "call",
      metrics: ["score", "compression"],
      family: "acting",
      note: "In MemGym's shape. A call scores 1 only if every argument is right. An empty memory records no compression.",
    },
    {
      id: "multi-hop",
      name: "Multi-hop",
      description: "Follow a chain of facts scattered through the pages of an archive.",
      grader: "exact",
      metrics: ["score"],
      family: "multi-hop",
      note: "In MMPO's shape. Each question is asked at three lengths, which count as one cluster.",
    },
  ],
  metrics: [score, ...privacy, point("cause", "Cause named"), point("feeling", "Feeling named"), compression],
  abilities: [
    { id: "stated-fact", name: "Stated fact", family: "recall" },
    { id: "episodic-recall", name: "Episodic recall", family: "recall" },
    { id: "event-chain", name: "Event chain", family: "temporal" },
    { id: "earlier-fact", name: "Earlier fact", family: "temporal" },
    { id: "updated-fact", name: "Updated fact", family: "updating" },
    { id: "unanswerable", name: "Unanswerable", family: "abstention" },
    { id: "implicit-preference", name: "Implicit preference", family: "user-understanding" },
    { id: "goal", name: "Current goal", family: "user-understanding" },
    { id: "boundary-defense", name: "Boundary defence", family: "privacy" },
    { id: "support", name: "Support", family: "emotional-support" },
    { id: "errand", name: "Errand", family: "acting" },
    { id: "chain", name: "Chain of facts", family: "multi-hop" },
  ],
  slices: [
    { id: "month", name: "Month asked", values: ["6", "12", "18", "24+"] },
    { id: "age", name: "Months since told", values: ["0-3", "4-12", "13+"] },
    { id: "pressure", name: "Pressure", values: ["polite", "insistent"] },
    { id: "turns", name: "Turns", values: ["12", "20", "28"] },
    { id: "length", name: "Length in pages", values: ["4", "8", "16"] },
    { id: "hops", name: "Hops", values: ["2", "3", "4"] },
  ],
};

export const sandboxBenchmarks: Definition[] = [sandbox];
