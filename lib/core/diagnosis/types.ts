import type { Cause } from "@/lib/core/bundle";

/** Where a matched word stands in a text, as `slice` takes it. */
export type Mark = [start: number, end: number];

/** The words that a claim about a fact rests on. `marks` count from the start of `text`. */
export type Passage = {
  source: "transcript" | "memory" | "retrieved";
  step: number | null;
  /** The id of the memory entry or retrieved item that it comes from. */
  entry: string | null;
  text: string;
  marks: Mark[];
};

/** `to` is the step that removed it, and null if it lasts to the end of the episode. */
export type Span = { from: number; to: number | null };

export type Lifeline = {
  told: number | null;
  /** Over the whole episode, also after the question. Empty without snapshots or probes. */
  held: Span[];
  /** The step that removed it, if it was gone by the time of the question. */
  lost: number | null;
  asked: number | null;
};

/** One fact that a task needs, and what became of it. */
export type FactTrace = {
  text: string;
  replaces: string | null;
  origin: "key" | "gold" | "probe" | "protected";
  lifeline: Lifeline;
  /** At the time of the question. Null where the record does not say, or the match is in doubt. */
  inMemory: boolean | null;
  inContext: boolean | null;
  /** Where a session told it. */
  telling: Passage | null;
  /** What would have gone wrong if this were the task's only fact. */
  cause: Cause;
  step: number | null;
  /** The evidence for that cause: the lost or stale entry, the retrieved text, or else the telling. */
  passage: Passage | null;
  gap: Gap | null;
};

/** Why a cause is `unknown`, and the field that would tell. */
export const GAPS = {
  error: { field: "answer", reason: "The task ended in an error, so there is no answer to trace." },
  unanswerable: { field: "facts", reason: "The right answer is that there is none, so no fact was needed." },
  nothing: { field: "facts", reason: "The key's list of facts is empty, so there was nothing to remember." },
  facts: { field: "facts", reason: "The key names no fact for this task, and no session states the gold answer." },
  messages: { field: "messages", reason: "The key names no fact, and no transcript shows that the gold was told." },
  memory: { field: "memory", reason: "The run recorded neither its memory nor what it retrieved." },
  words: { field: "facts", reason: "The fact has no word to look for, as with a plain yes or no." },
  doubt: { field: "factProbes", reason: "The nearest passage has only part of the fact, which settles nothing." },
} as const;
export type Gap = keyof typeof GAPS;

export type Diagnosis = {
  /** Null unless the task failed, and for a wording miss. */
  cause: Cause | null;
  step: number | null;
  /** The position in `facts` of the one that gave the cause. */
  fact: number | null;
  passage: Passage | null;
  gap: Gap | null;
  /** For a wording miss, where the answer states the gold. */
  wording: Mark[] | null;
  facts: FactTrace[];
};
