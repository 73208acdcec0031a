const STEM_LETTERS = 6;

/** The first letters of each word stand in for its stem, which is enough to tell conversations apart. */
const stemsOf = (text: string): Set<string> =>
  new Set((text.toLowerCase().match(/[\p{L}\d]{3,}/gu) ?? []).map((word) => word.slice(0, STEM_LETTERS)));

/** A word that is in more texts than this, and in over a quarter of them, tells nothing and is slow to count. */
const COMMON = 50;
/** The share of an entry's words, by weight, that its best text must have. */
const LEAST_SHARE = 0.25;

/** Finds which of some texts an entry was most likely written from, by the rare words that they share. */
export class WordIndex<Name> {
  private readonly postings = new Map<string, number[]>();
  private readonly names: Name[] = [];

  constructor(texts: Iterable<[Name, string]>) {
    for (const [name, text] of texts) {
      const at = this.names.push(name) - 1;
      for (const stem of stemsOf(text)) this.postings.get(stem)?.push(at) ?? this.postings.set(stem, [at]);
    }
  }

  /** The name of the best text, if that beats every text of another name by the factor `lead`. */
  best(entry: string, lead: number): Name | undefined {
    const size = this.names.length;
    const scores = new Map<number, number>();
    let whole = 0;
    for (const stem of stemsOf(entry)) {
      const found = this.postings.get(stem) ?? [];
      if (found.length > COMMON && found.length > size / 4) continue;
      const weight = Math.log(1 + size / Math.max(1, found.length));
      whole += weight;
      for (const at of found) scores.set(at, (scores.get(at) ?? 0) + weight);
    }
    let [name, top, second]: [Name | undefined, number, number] = [undefined, 0, 0];
    for (const [at, score] of scores) {
      const isRival = this.names[at] !== name;
      if (isRival) second = Math.max(second, Math.min(score, top));
      if (score > top) [name, top] = [this.names[at], score];
    }
    return top >= whole * LEAST_SHARE && top > second * lead ? name : undefined;
  }
}
