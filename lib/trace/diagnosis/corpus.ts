import type { Sentence } from "./sentences";
import { fold, keyOf, stubsOf, type Term, wordsIn } from "./terms";

/** Up to this many look-ups, scanning the text costs less than indexing it. */
const SCANS_BEFORE_INDEX = 48;

/** Sentences that can be asked which of them have a term. */
export class Corpus<Item extends { sentence: Sentence }> {
  private folded: string[] | undefined;
  private index: Map<string, Item[]> | undefined;
  private readonly scanned = new Map<string, Item[]>();

  constructor(readonly items: readonly Item[]) {}

  /** Those that may have the term: all that do, and for a number or a date some that do not. */
  having(term: Term): readonly Item[] {
    const stubs = stubsOf(term);
    if (!stubs) return this.items;
    if (this.scanned.size >= SCANS_BEFORE_INDEX) return this.indexed().get(term.key) ?? [];
    this.folded ??= this.items.map(({ sentence }) => fold(sentence.text));
    const { folded } = this;
    const found =
      this.scanned.get(term.key) ??
      this.items.filter(
        ({ sentence }, at) =>
          stubs.some((stub) => folded[at]?.includes(stub)) &&
          wordsIn(sentence.text).some((word) => keyOf(word) === term.key),
      );
    this.scanned.set(term.key, found);
    return found;
  }

  /** 1 for a word that at most one sentence has, falling towards 0.3 for one that all of many have. */
  rarity(term: Term): number {
    if (this.items.length < 4 || !stubsOf(term)) return 1;
    return 1 - (0.7 * Math.log(Math.max(1, this.having(term).length))) / Math.log(this.items.length + 20);
  }

  private indexed(): Map<string, Item[]> {
    if (this.index) return this.index;
    this.folded = undefined;
    this.index = new Map();
    for (const item of this.items) {
      for (const word of wordsIn(item.sentence.text)) {
        const key = keyOf(word);
        const items = key ? this.index.get(key) : null;
        if (items === undefined) this.index.set(key, [item]);
        else if (items && items.at(-1) !== item) items.push(item);
      }
    }
    return this.index;
  }
}
