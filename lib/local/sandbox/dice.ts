import { createHash } from "node:crypto";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Seeded chance. Each episode names a stream of its own, so none depends on how many others there are. */
export class Dice {
  private readonly generator: ReturnType<typeof xoroshiro128plus>;
  private readonly decks = new Map<readonly unknown[], number[]>();

  constructor(...stream: (string | number)[]) {
    this.generator = xoroshiro128plus(createHash("sha256").update(stream.join("/")).digest().readInt32BE());
  }

  between(least: number, most: number): number {
    return uniformInt(this.generator, least, most);
  }

  chance(probability: number): boolean {
    return uniformFloat64(this.generator) < probability;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }

  /** Deals from a list as from a deck of cards: nothing comes twice until all have come once. */
  draw<T>(items: readonly T[]): T {
    if (!this.decks.get(items)?.length) this.decks.set(items, this.shuffled([...items.keys()]));
    const item = items[this.decks.get(items)?.pop() ?? 0];
    if (item === undefined) throw new Error("There is nothing to draw from.");
    return item;
  }
}
