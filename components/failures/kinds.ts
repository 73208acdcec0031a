import type { Dispute, LostAt, Miss, Stage } from "@/lib/core/bundle";

export type Label = { name: string; meaning: string };

export const MISSES: Record<Miss, Label> = {
  wrong: { name: "Wrong", meaning: "It differs from the gold, or does not do the task." },
  "wrong-date": { name: "Wrong date", meaning: "It gives another day or period than the gold." },
  incomplete: { name: "Incomplete", meaning: "It has part of the gold, such as some of a list's items." },
  vague: { name: "Vague", meaning: "It is too general, or hedges between several answers." },
  refused: { name: "Refused", meaning: "It is blank, or says that it does not know." },
  "should-decline": { name: "Should decline", meaning: "The question has no answer, and it gave one." },
  error: { name: "Error", meaning: "The task ended in an error, or the answer is an error message." },
};

export const DISPUTES: Record<Dispute, Label> = {
  "judge-only": { name: "Judge only", meaning: "The upload's judge accepts it, and match does not." },
  "match-only": { name: "Match only", meaning: "Match accepts it, and the upload's judge does not." },
};

export const STAGES: Record<Stage, Label> = {
  stored: { name: "Stored", meaning: "Every fact that the task needs got into memory." },
  kept: { name: "Kept", meaning: "They were still there when the question was asked." },
  retrieved: { name: "Retrieved", meaning: "They were handed to the reasoner." },
  answered: { name: "Answered", meaning: "The reasoner had them, and answered rightly." },
};

export const LOST_AT: Record<LostAt, string> = {
  stored: "Not stored",
  kept: "Not kept",
  retrieved: "Not retrieved",
  answered: "Arrived, and failed",
  nowhere: "Arrived, and passed",
};

export type Kind<Id extends string> = Label & { id: Id; tasks: number };

/** The kinds that some task has, in the order of their labels. */
export function kindsIn<Id extends string>(labels: Record<Id, Label>, counts: Partial<Record<Id, number>>): Kind<Id>[] {
  const kinds: Kind<Id>[] = [];
  for (const id in labels) if (counts[id]) kinds.push({ ...labels[id], id, tasks: counts[id] ?? 0 });
  return kinds;
}
