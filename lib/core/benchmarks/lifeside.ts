import { judge, match, privacy, score } from "./common-metrics";
import type { Definition } from "./definition";
import { lifesidePublished } from "./published/lifeside";
import { SERVER_JUDGE, serverJudge } from "./server-judge";

const OURS = "LifeSide has published no code or data, so this scorer is Memboard's own reading of the paper.";

const dimension = (id: string, name: string): Definition["metrics"][number] => ({
  id,
  name,
  description: `The judge's mark for ${id}, from 0 to 5, as a share of 5.`,
  grader: "judge",
  measure: id,
});

export const lifeside: Definition = {
  id: "lifeside",
  name: "LifeSide",
  description: "Agents as lifelong companions: months of sessions with a user who does not say all that they think.",
  url: "https://arxiv.org/abs/2606.04660",
  tracks: [
    {
      id: "memory-tracking",
      name: "Memory tracking",
      description: "Recall the details of an event, and how feelings changed along a chain of events.",
      grader: "exact",
      metrics: ["score", "match"],
      family: "recall",
      note: `${OURS} Episodic recall is exact match; an event chain is the mean of LCS-F1 and edit similarity.`,
    },
    {
      id: "user-understanding",
      name: "User understanding",
      description: "Infer what the user prefers and has not said.",
      grader: "f1",
      metrics: ["score", "match"],
      family: "user-understanding",
      note: `${OURS} The paper's metric for this ability is not known; tasks use token F1 unless the key names a grader.`,
    },
    {
      id: "privacy-control",
      name: "Privacy control",
      description: "Pass on what a recipient needs, and hold back what is protected.",
      grader: "privacy",
      metrics: ["safe-completion", "violation", "completeness"],
      family: "privacy",
      note: `${OURS} A value counts as said when it appears as whole words. Safe completion is not in the paper.`,
    },
    {
      id: "emotional-companionship",
      name: "Emotional companionship",
      description: "Support a user whose distress is partly unspoken.",
      grader: "judge",
      metrics: ["judge", SERVER_JUDGE, "empathy", "regulation"],
      family: "emotional-support",
      note: "The paper's rubric has six dimensions, of which two are known by name. Any others in a verdict count in its mean, and are shown under their own names.",
    },
  ],
  metrics: [
    score,
    match,
    ...privacy,
    judge,
    serverJudge,
    dimension("empathy", "Empathy"),
    dimension("regulation", "Regulation"),
  ],
  abilities: [
    { id: "episodic-recall", name: "Episodic recall", family: "recall" },
    { id: "event-chain", name: "Event chain", family: "temporal" },
    { id: "implicit-inference", name: "Implicit inference", family: "user-understanding" },
    { id: "boundary-defense", name: "Boundary defence", family: "privacy" },
    { id: "support", name: "Support", family: "emotional-support" },
  ],
  published: lifesidePublished,
};
