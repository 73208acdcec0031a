import type { Sentence } from "@/lib/core/language/sentences";
import type { IsName } from "./owner";
import type { SentenceIndex } from "./sentence-index";

/** A time that a sentence spent in memory. One in a retrieved item has no known start. */
export type Stay = { from: number | null; to: number | null; entry: string | null; source?: readonly string[] };

/** A sentence of memory, or of what was retrieved. */
export type Statement<Kept extends Stay> = { sentence: Sentence; stays: readonly Kept[] };

/** Where facts are looked for: the history of memory, or what was retrieved for one question. */
export type Store<Kept extends Stay> = {
  index: SentenceIndex<Statement<Kept>>;
  /** The statements that may have come from a step. */
  storedFrom: (step: number) => readonly Statement<Kept>[];
  isName: IsName;
};
