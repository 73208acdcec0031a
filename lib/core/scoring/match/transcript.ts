import { countOf } from "./clauses";

const SHORTEST_TRANSCRIPT = 400;
const FIRST_PERSON = /\b(?:I|[Mm]y|me|[Ww]e|our)\b/g;
const CHARACTERS_A_PRONOUN = 220;

/** Whether a text is a conversation pasted in: people speak of themselves in it, and exclaim or ask. */
export function isTranscript(text: string): boolean {
  if (text.length < SHORTEST_TRANSCRIPT) return false;
  if (countOf(/(?:^|\n|")\W{0,3}(?:user|assistant)(?:\W{0,2}:|",)/gi, text) >= 4) return true;
  const pronouns = countOf(FIRST_PERSON, text);
  if (pronouns < 3) return false;
  const speakers = text.match(/(?<=^|\n|[.!?\]] )\p{Lu}\p{L}{1,20}(?=: )/gu) ?? [];
  const takeTurns = speakers.length >= 6 && new Set(speakers).size <= speakers.length / 3;
  return takeTurns || (pronouns >= text.length / CHARACTERS_A_PRONOUN && countOf(/[!?]/g, text) >= 4);
}
