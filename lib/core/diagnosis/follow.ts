import type { Change } from "@/lib/core/bundle";
import type { Sentence } from "@/lib/core/language/sentences";
import type { ReplayedStep } from "@/lib/core/trace/episode";
import { UNNAMED } from "@/lib/core/trace/memory";
import { Comparer } from "./comparison";
import { factWordsOf } from "./fact-words";
import { joined } from "./history";
import { passageOf } from "./passage";
import type { EpisodeRecord } from "./record";
import type { SentenceIndex } from "./sentence-index";
import type { Lifeline, Mark, Passage, Span } from "./types";
import { hitsOf, isSameTerm, marksOf, share, termsOf } from "./words";

/** One change to what is followed. For a phrase, `before` and `after` are the entry's sentences that state it. */
export type Edit = { step: number; entry: string; op: Change["op"]; before: string | null; after: string | null };

/** `mentions` has the best passage of each step that speaks of it. */
export type Trail = { lifeline: Lifeline; edits: Edit[]; mentions: Passage[] };

export type Followed = { phrase: string } | { entry: string };

/** The lifeline of any phrase or memory entry, and every edit to it. */
export function follow(record: EpisodeRecord, followed: Followed): Trail {
  const { held, edits } =
    "phrase" in followed ? followPhrase(record, followed.phrase) : followEntry(record.steps, followed.entry);
  const mentions = mentionsOf(record, "phrase" in followed ? followed.phrase : (edits[0]?.after ?? "").slice(0, 1000));
  return {
    lifeline: { told: mentions[0]?.step ?? null, held, lost: held.at(-1)?.to ?? null, asked: null },
    edits,
    mentions,
  };
}

function followEntry(steps: readonly ReplayedStep[], entry: string): { held: Span[]; edits: Edit[] } {
  const edits: Edit[] = [];
  for (const { step, delta } of steps) {
    for (const { op, id, text = null } of delta.changes)
      if (id === entry) edits.push({ step, entry, op, before: edits.at(-1)?.after ?? null, after: text });
  }
  const spans = edits.flatMap(({ step, op }, at) =>
    op === "delete" ? [] : { from: step, to: edits[at + 1]?.step ?? null },
  );
  return { held: joined(spans), edits };
}

/** A typed phrase is meant whole, so a sentence needs more of it than of a fact that memory may have reworded. */
const WHOLE = 0.75;
const LONGEST_SHOWN = 2000;

function followPhrase(record: EpisodeRecord, phrase: string): { held: Span[]; edits: Edit[] } {
  const holdings = stating(record.memory, phrase).flatMap(({ item: { sentence, stays } }) =>
    stays.map((stay) => ({ ...stay, text: sentence.text })),
  );
  const moved = new Map<string, { step: number; entry: string; before: string[]; after: string[] }>();
  const note = (step: number, entry: string, side: "before" | "after", text: string): void => {
    const change = moved.get(`${step} ${entry}`) ?? { step, entry, before: [], after: [] };
    moved.set(`${step} ${entry}`, change);
    change[side].push(text);
  };
  for (const { from, to, entry, text } of holdings) {
    note(from, entry, "after", text);
    if (to !== null) note(to, entry, "before", text);
  }
  const edits = record.steps.flatMap(({ step, delta }) =>
    delta.changes.flatMap(({ op, id, text = "" }): Edit | [] => {
      const change = moved.get(`${step} ${id}`);
      if (!change) return [];
      // A short entry that was overwritten shows what took the phrase's place.
      const overwritten = text.length < LONGEST_SHOWN && !text.includes("\n") && !id.startsWith(UNNAMED) ? text : "";
      return {
        step,
        entry: id,
        op,
        before: change.before.join("\n") || null,
        after: change.after.join("\n") || overwritten || null,
      };
    }),
  );
  return { held: joined(holdings), edits };
}

/** The sentences that have most of a phrase, the fullest first, each with its words marked. */
function stating<Item extends { sentence: Sentence }>(
  index: SentenceIndex<Item>,
  phrase: string,
): { item: Item; marks: Mark[] }[] {
  const words = factWordsOf(phrase);
  const comparer = new Comparer(words, [], index, () => null);
  return comparer
    .candidates(index, WHOLE / 2)
    .map((item) => ({ item, found: share(words.detail, item.sentence.terms, comparer.weigh) }))
    .filter(({ found }) => found >= WHOLE)
    .sort((a, b) => b.found - a.found)
    .map(({ item }) => ({ item, marks: marksOf(hitsOf(words.detail, item.sentence.terms)) }));
}

function mentionsOf(record: EpisodeRecord, phrase: string): Passage[] {
  const best = new Map<number, Passage>();
  for (const { item, marks } of stating(record.transcript(), phrase)) {
    const { step, sentence } = item;
    if (!best.has(step)) best.set(step, passageOf(sentence.text, marks, { source: "transcript", step, entry: null }));
  }
  return [...best].sort(([a], [b]) => a - b).map(([, passage]) => passage);
}

/** Where a fact's words stand in any text, in whatever form, for highlighting. */
export function findWords(fact: string, text: string): Mark[] {
  const { detail } = factWordsOf(fact);
  return marksOf(termsOf(text).filter((said) => detail.some((wanted) => isSameTerm(said, wanted))));
}
