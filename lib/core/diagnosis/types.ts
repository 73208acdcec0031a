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

/** How a fact was found in memory, or found to be missing. */
export type Method = "source" | "alignment" | "facts" | "probes" | "opinion";

/** The entry that comes closest to a fact that memory lacks. */
export type Nearest = {
  passage: Passage;
  /** The words of the telling that the entry lacks. They count from the start of the telling's text. */
  lost: Mark[];
  /** The entry came from the telling, so the event was stored without its detail. */
  sameEvent: boolean;
};

/** One fact that a task needs, and what became of it. Diagnoses that version 0.1 stored lack the optional fields. */
export type FactFate = {
  text: string;
  replaces: string | null;
  /** An `evidence` fact is what a cited turn told, where the gold is a count or an inference that nobody said. */
  origin: "key" | "gold" | "evidence" | "probe" | "protected";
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
  method?: Method;
  nearest?: Nearest;
  /** The words left room for error, so a second opinion is worth asking for. */
  doubtful?: true;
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
  language: {
    field: "factProbes",
    reason: "Memory is in another language than the conversation, so words settle nothing.",
  },
  untold: {
    field: "evidence",
    reason: "The fact's words are not in the transcript either, so their absence from memory settles nothing.",
  },
  doubt: { field: "factProbes", reason: "The nearest passage may hold the fact in other words, or only part of it." },
} as const;
export type Gap = keyof typeof GAPS;

export type Diagnosis = {
  /** Null unless the task failed. */
  cause: Cause | null;
  step: number | null;
  /** The position in `facts` of the one that gave the cause. */
  fact: number | null;
  passage: Passage | null;
  gap: Gap | null;
  facts: FactFate[];
};
