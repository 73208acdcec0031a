import type { Sentence } from "./sentences";
import { DATE_KEY, fold, hasWord, isFigure, keyOf, type Term, wordsIn } from "./terms";

/** Up to this many look-ups, scanning the text costs less than indexing it. */
const SCANS_BEFORE_INDEX = 24;

/** Sentences that can be asked which of them have a term. */
export class Corpus<Item extends { sentence: Sentence }> {
  private folded: string[] | undefined;
  private words: Map<string, Item[]> | undefined;
  private figures: Map<string, Item[]> | undefined;
  private readonly scanned = new Map<string, Item[]>();

  constructor(readonly items: readonly Item[]) {}

  /** For a date, that is all those with any date. */
  having(term: Term): readonly Item[] {
    if (isFigure(term)) {
      this.figures ??= this.indexBy(figuresIn);
      const found = this.figures.get(term.key) ?? [];
      return term.days && term.digits ? [...new Set([...found, ...(this.figures.get(term.digits) ?? [])])] : found;
    }
    const known = this.scanned.get(term.key);
    if (known) return known;
    if (this.scanned.size >= SCANS_BEFORE_INDEX) {
      this.words ??= this.indexBy(({ text }) => wordsIn(text).map(keyOf));
      return this.words.get(term.key) ?? [];
    }
    this.folded ??= this.items.map(({ sentence }) => fold(sentence.text));
    const { folded } = this;
    const found = this.items.filter((_, at) => hasWord(folded[at] ?? "", term.key));
    this.scanned.set(term.key, found);
    return found;
  }

  /** 1 for a word that at most one sentence has, falling towards 0.3 for one that all of many have. */
  rarity(term: Term): number {
    if (isFigure(term)) return 1;
    return 1 - (0.7 * Math.log(Math.max(1, this.having(term).length))) / Math.log(this.items.length + 20);
  }

  private indexBy(keysOf: (sentence: Sentence) => string[]): Map<string, Item[]> {
    const index = new Map<string, Item[]>();
    for (const item of this.items) {
      for (const key of keysOf(item.sentence)) {
        const items = key ? index.get(key) : null;
        if (items === undefined) index.set(key, [item]);
        else if (items && items[items.length - 1] !== item) items.push(item);
      }
    }
    return index;
  }
}

const figuresIn = (sentence: Sentence): string[] =>
  sentence.figures().flatMap(({ key, days, digits = "" }) => (days ? [DATE_KEY, digits] : key));
