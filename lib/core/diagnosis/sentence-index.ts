import { mayHoldDate } from "@/lib/core/language/dates";
import { fold } from "@/lib/core/language/keys";
import { positionsOf } from "@/lib/core/language/positions";
import type { Sentence } from "@/lib/core/language/sentences";
import type { Term } from "@/lib/core/language/terms";
import { keysIn } from "@/lib/core/language/word-reader";

/** Up to this many look-ups, scanning the text costs less than indexing it. */
const SCANS_BEFORE_INDEX = 100;
const SPELLED_NUMBER = /(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million/i;

/** Sentences that can be asked which of them have a term. */
export class SentenceIndex<Item extends { sentence: Sentence }> {
  private whole: { folded: string; ends: number[] } | undefined;
  private index: Map<string, Item[]> | undefined;
  private dated: Item[] | undefined;
  private spelled: Item[] | undefined;
  private readonly scanned = new Map<string, Item[]>();

  constructor(readonly items: readonly Item[]) {}

  /** The sentences with this term. Dates and large numbers have many forms, so for those it may return too many. */
  having({ kind, key }: Term): readonly Item[] {
    if (kind === "date") {
      this.dated ??= this.items.filter(({ sentence }) => mayHoldDate(sentence.text));
      return this.dated;
    }
    const found = this.withKey(key);
    if (kind !== "number" || Number(key) <= 20) return found;
    this.spelled ??= this.items.filter(({ sentence }) => SPELLED_NUMBER.test(sentence.text));
    return [...new Set([...found, ...this.spelled])];
  }

  /** 1 for a word that at most one sentence has, falling towards 0.3 for one that all of many have. */
  rarity({ kind, key }: Term): number {
    if (kind === "date" || kind === "number") return 1;
    return 1 - (0.7 * Math.log(Math.max(1, this.withKey(key).length))) / Math.log(this.items.length + 20);
  }

  private withKey(key: string): Item[] {
    const known = this.scanned.get(key);
    if (known) return known;
    if (this.scanned.size >= SCANS_BEFORE_INDEX) return this.indexed().get(key) ?? [];
    const found = this.scan(key);
    this.scanned.set(key, found);
    return found;
  }

  private scan(key: string): Item[] {
    if (!this.whole) {
      // No sentence has a line break, so these tell them apart even where folding changes their lengths.
      const folded = fold(this.items.map(({ sentence }) => `${sentence.text}\n`).join(""));
      let end = -1;
      this.whole = { folded, ends: this.items.map(() => (end = folded.indexOf("\n", end + 1))) };
    }
    const { folded, ends } = this.whole;
    const found: Item[] = [];
    let at = 0;
    for (const position of positionsOf(folded, key)) {
      while ((ends[at] ?? Infinity) < position) at++;
      const item = this.items[at];
      if (item && found.at(-1) !== item) found.push(item);
    }
    return found;
  }

  private indexed(): Map<string, Item[]> {
    if (this.index) return this.index;
    this.whole = undefined;
    this.index = new Map();
    for (const item of this.items) {
      for (const key of keysIn(item.sentence.text)) {
        const items = this.index.get(key);
        if (!items) this.index.set(key, [item]);
        else if (items.at(-1) !== item) items.push(item);
      }
    }
    return this.index;
  }
}
