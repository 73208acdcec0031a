import { messageText } from "@/lib/core/bundle";
import { commonnessOf } from "@/lib/core/language/related";
import { type Finding, isFromTelling, SAME_EVENT, tieOf } from "./holds";
import type { Need } from "./needs";
import { type EpisodeRecord, termsOfTurn } from "./record";
import type { Gap } from "./types";
import { findTerm, hitsOf, isFigure, type Term, termsOf, weightOf } from "./words";

/**
 * A search that finds nothing shows an absence only if it could have found the fact. Returns why it could not, or null.
 * `written` is a sample of the texts that were searched.
 */
export function doubtOfAbsence(
  need: Need,
  findings: readonly Finding[],
  written: () => string,
  record: EpisodeRecord,
): Gap | null {
  const { told, tellings } = need;
  const stored = !record.hasSnapshots
    ? findings.filter(isFromTelling)
    : told === null
      ? record.memory.items
      : record.storedFrom(told);
  const isAnyStored = stored.length > 0 || (need.cited && findings.length > 0);
  const isUntold =
    tellings.length === 0 && (told === null ? record.hasTranscript : record.transcript(told).items.length > 0);
  if (isUntold && isAnyStored) return "untold";
  // A cited turn that shares no word with the question or the gold does not show what memory should have kept.
  if (need.words.premise?.bearing === 0 && isAnyStored) return "untold";
  if (findings.some((finding) => isReworded(need, finding))) return "doubt";
  return isAnotherLanguage(written(), need, record) ? "language" : null;
}

/** Whether a statement from the telling has a word of its own where the telling had the detail: "adopted a puppy" for "adopted a dog". */
function isReworded({ words, tellings: [telling] }: Need, finding: Finding): boolean {
  if (!telling || words.detail.length > 3 || words.isTime || !isFromTelling(finding) || finding.someoneElses)
    return false;
  const told = telling.sentence.terms;
  const hits = hitsOf(words.detail, told);
  const before = told[told.findIndex((term) => hits.includes(term)) - 1];
  const { terms, text } = finding.sentence;
  const anchor = before && findTerm(terms, before);
  const next = anchor && terms[terms.indexOf(anchor) + 1];
  if (!anchor || !next || tieOf(finding) < SAME_EVENT || /[,.;]|\band\b/.test(text.slice(anchor.end, next.start)))
    return false;
  return (
    !isFigure(next) &&
    hits.every(({ kind }) => kind === next.kind || (kind === "word" && weightOf(anchor) >= 1)) &&
    !words.mentioned.has(next.key) &&
    !findTerm(termsOfTurn(telling.turn), next)
  );
}

const SAMPLE = 1500;

export function sampleOf(texts: Iterable<string>): string {
  let sample = "";
  for (const text of texts) {
    sample += `${text.slice(0, SAMPLE)}\n`;
    if (sample.length >= SAMPLE) break;
  }
  return sample;
}

const COMMONEST = /\b(?:the|an?|and|of|to|in|on|at|is|was|has|have|for|with|that|it|I|my|you|her|his)\b/gi;

/** About a quarter of the words of English are these few. Under a tenth of another language's look like them. */
function isEnglish(text: string): boolean {
  return (text.match(COMMONEST)?.length ?? 0) >= 0.1 * Math.max(text.split(/\s+/).length, text.length / 12);
}

const isWord = ({ kind }: Term): boolean => kind === "word";

/** The share of these words that an English dictionary has. Names and figures do not count. */
function shareInEnglish(terms: readonly Term[]): number {
  const words = terms.filter(isWord);
  return words.filter(({ key }) => commonnessOf(key) !== null).length / words.length;
}

/**
 * Memory is in another language if it shares almost no words with the conversation, and one of the two is not English.
 * With no transcript, it is if the task's words are English and hardly any of its own are.
 */
function isAnotherLanguage(written: string, { told, words: asked }: Need, record: EpisodeRecord): boolean {
  if (!record.hasTranscript) {
    if (written.length < 15 || isEnglish(written) || !(shareInEnglish([...asked.detail, ...asked.topic]) > 0.5))
      return false;
    const terms = termsOf(written);
    return terms.filter(isWord).length > 1 && shareInEnglish(terms) < 0.34;
  }
  const session = record.steps.find(({ step }) => step === told)?.messages ?? [];
  const spoken = sampleOf(session.map(messageText));
  if (!spoken || written.length < 15 || (isEnglish(spoken) && isEnglish(written))) return false;
  const words = termsOf(written).filter(isWord);
  const transcript = record.transcript();
  return words.length > 1 && words.filter((term) => transcript.having(term).length > 0).length < 0.15 * words.length;
}
