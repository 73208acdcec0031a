import type { Sentence } from "@/lib/core/language/sentences";
import type { FactWords } from "./fact-words";
import { type IsName, isAboutSomeoneElse } from "./owner";
import type { Said } from "./record";
import type { SentenceIndex } from "./sentence-index";
import { timeGivenBy } from "./time-words";
import { findTerm, hitsOf, isAmong, isDenied, isFigure, share, type Term, type Weigh, weightOf } from "./words";

/** How one sentence compares with a fact. Each share runs from 0 to 1. */
export type Comparison = {
  /** The share of what was asked for that the sentence has, and the terms that give it. */
  detail: number;
  hits: Term[];
  /** The share of the question's words. */
  topic: number;
  /** The share of the other words that the fact was told with. */
  echo: number;
  /** The detail is a small number or an implied date, which could belong to anything. */
  ambiguous: boolean;
  /** The sentence denies the detail, or lacks a name or a figure of it. */
  flawed: boolean;
  someoneElses: boolean;
};

/** A sentence with this share of a detail states it. */
export const STATED = 0.6;

/** Compares sentences with one fact. A word weighs less the more sentences of the index have it. */
export class Comparer {
  readonly weigh: Weigh;
  private readonly told: Sentence[];
  private readonly echoes: Term[][];

  constructor(
    readonly words: FactWords,
    tellings: readonly Said[],
    index: SentenceIndex<{ sentence: Sentence }>,
    private readonly isName: IsName,
  ) {
    this.told = tellings.map(({ sentence }) => sentence);
    this.echoes = this.told.map(({ terms }) =>
      terms.filter((term) => term.kind !== "date" && !isAmong(words.detail, term)),
    );
    // A word of the gold that no telling has is the key's own wording, which memory has no reason to share.
    const isTold = (term: Term): boolean =>
      tellings.length === 0 ||
      tellings.some(({ turn }) => turn.said.some(({ sentence }) => findTerm(sentence.terms, term)));
    const weights = new Map(
      words.detail.map((term) => [term, weightOf(term) * index.rarity(term) * (isTold(term) ? 1 : 0.5)]),
    );
    this.weigh = (term) => weights.get(term) ?? weightOf(term);
  }

  /** The sentences of the index that have enough of the detail to be worth comparing. */
  candidates<Item extends { sentence: Sentence }>(index: SentenceIndex<Item>, least: number): Item[] {
    const weights = new Map<Item, number>();
    let whole = 0;
    for (const term of this.words.detail.filter(({ kind }) => kind === "date" || !this.words.isTime)) {
      const weight = this.weigh(term);
      whole += weight;
      for (const item of index.having(term)) weights.set(item, (weights.get(item) ?? 0) + weight);
    }
    return [...weights.keys()].filter((item) => (weights.get(item) ?? 0) >= whole * least);
  }

  compare(sentence: Sentence): Comparison {
    const { words } = this;
    const { terms, text } = sentence;
    const dated = words.isTime ? timeGivenBy(sentence, words, this.told) : undefined;
    const hits = hitsOf(words.detail, terms);
    const detail = words.isTime ? Number(dated !== null) : share(words.detail, terms, this.weigh);
    const anchors = hits.length && dated !== "implied" ? hits : hitsOf(words.topic, terms);
    const starts = anchors.map(({ start }) => start);
    return {
      detail,
      hits,
      topic: share(words.topic, terms),
      echo: Math.max(0, ...this.echoes.map((echo) => share(echo, terms))),
      ambiguous: dated === "implied" || words.detail.every(isVague),
      flawed:
        !words.isTime &&
        hits.length > 0 &&
        (this.lacksKeyTerm(terms) || (!words.negated && isDenied(text, Math.min(...starts)))),
      someoneElses: starts.length > 0 && isAboutSomeoneElse(words, sentence, Math.max(...starts), this.isName),
    };
  }

  /** No paraphrase drops a figure, or puts another name in a name's place. */
  private lacksKeyTerm(said: readonly Term[]): boolean {
    const { detail, mentioned } = this.words;
    const isStranger = (term: Term): boolean => term.kind === "name" && term.start > 0 && !mentioned.has(term.key);
    return detail.some(
      (term) =>
        !findTerm(said, term) &&
        (isFigure(term) ? weightOf(term) > 1 : term.kind === "name" && term.start > 0 && said.some(isStranger)),
    );
  }
}

/** A small number, a month or a year, or an everyday word. */
const isVague = (term: Term): boolean =>
  term.days ? term.days.from < term.days.to : term.kind === "number" ? term.key.length < 3 : weightOf(term) < 1;
