import { flattened } from "@/lib/core/flattened";
import type { Sentence } from "@/lib/core/language/sentences";
import type { FactWords } from "./fact-words";
import { type IsName, isAboutSomeoneElse } from "./owner";
import { type Said, termsOfTurn } from "./record";
import { rewordingsIn } from "./rewording";
import type { SentenceIndex } from "./sentence-index";
import { timeGivenBy } from "./time-words";
import {
  findTerm,
  hitsOf,
  isAmong,
  isDenied,
  isFigure,
  isVague,
  overlapOf,
  share,
  type Term,
  type Weigh,
  weightOf,
} from "./words";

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

/** A note that is made of the telling's words says less than one that has all of them. */
const SHORT_NOTE = 0.75;
const SHORT_DETAIL = 3;
/** Longer and shorter forms of a word share this many letters. */
const STUB = 4;

/**
 * Weighs the terms of a detail against each other. A word weighs less the more sentences of the index have it, and
 * half if no telling has it: it is then the key's own wording, which memory has no reason to share.
 */
function weigherOf({ detail }: FactWords, told: readonly Term[], index: SentenceIndex<{ sentence: Sentence }>): Weigh {
  if (detail.length < 2) return weightOf;
  const isTold = (term: Term): boolean => told.length === 0 || findTerm(told, term) !== undefined;
  const weights = new Map<Term, number>();
  for (const term of detail) weights.set(term, weightOf(term) * index.rarity(term) * (isTold(term) ? 1 : 0.5));
  return (term) => weights.get(term) ?? weightOf(term);
}

/** Compares sentences with one fact. */
export class Comparer {
  readonly weigh: Weigh;
  private readonly told: Sentence[] = [];
  private readonly toldTerms: Term[] = [];
  private readonly echoes: Term[][] = [];
  private related: Set<string> | undefined;

  constructor(
    readonly words: FactWords,
    tellings: readonly Said[],
    index: SentenceIndex<{ sentence: Sentence }>,
    private readonly isName: IsName,
  ) {
    for (const { sentence, turn } of tellings) {
      if (words.isTime) this.told = this.told.concat(turn.said.map((said) => said.sentence));
      this.toldTerms = this.toldTerms.concat(termsOfTurn(turn));
      // Which sentence of a turn an answer follows from is a guess, so a premise is echoed by all of its turn.
      const echo = words.premise ? termsOfTurn(turn) : sentence.terms.filter((term) => !isAmong(words.detail, term));
      this.echoes.push(echo.filter(({ kind }) => kind !== "date"));
    }
    this.weigh = weigherOf(words, this.toldTerms, index);
  }

  /** The sentences of the index that have enough of the detail to be worth comparing. */
  candidates<Item extends { sentence: Sentence }>(index: SentenceIndex<Item>, least: number): Item[] {
    const { detail, isTime } = this.words;
    if (isTime) {
      const dates = detail.filter(({ kind }) => kind === "date");
      return dates.flatMap((date) => index.having(date).filter(({ sentence }) => findTerm(sentence.figures, date)));
    }
    if (detail.length === 1 && detail[0]) return [...index.having(detail[0])];
    const weights = new Map<Item, number>();
    let whole = 0;
    for (const term of detail) {
      const weight = this.weigh(term);
      whole += weight;
      for (const item of index.having(term)) weights.set(item, (weights.get(item) ?? 0) + weight);
    }
    return [...weights.keys()].filter((item) => (weights.get(item) ?? 0) >= whole * least);
  }

  /** Whether a sentence has any word of the fact, the question or the telling, other than its subject and everyday words. */
  isRelated({ terms }: Sentence): boolean {
    this.related ??= new Set(
      flattened([this.words.detail, this.words.topic, ...this.echoes])
        .filter((term) => term.kind !== "date" && weightOf(term) >= 1 && !this.words.subjects.includes(term.key))
        .map(({ key }) => key.slice(0, STUB)),
    );
    const { related } = this;
    return related.size < 2 || terms.some(({ key }) => related.has(key.slice(0, STUB)));
  }

  /** Whether a sentence gives all of a short detail in other words, as "NYC" does "New York City". */
  isRewordedBy(sentence: Sentence): boolean {
    const { words, toldTerms } = this;
    if (words.isTime || words.premise || words.detail.length === 0 || words.detail.length > SHORT_DETAIL) return false;
    return rewordingsIn(sentence, words, toldTerms).length === words.detail.length;
  }

  /** With `loosely`, synonyms and abbreviations count too. They are safe only in a sentence that came from the telling. */
  compare(sentence: Sentence, loosely = false): Comparison {
    const { words } = this;
    const { text } = sentence;
    const terms = loosely ? [...sentence.terms, ...rewordingsIn(sentence, words, this.toldTerms)] : sentence.terms;
    const dated = words.isTime ? timeGivenBy(sentence, words, this.told) : undefined;
    const { hits, share: stated } = overlapOf(words.detail, terms, this.weigh);
    const topic = overlapOf(words.topic, terms);
    const detail = words.isTime
      ? Number(dated !== null)
      : Math.max(stated, words.premise ? this.drawnFrom(sentence, words.detail) : 0);
    const anchors = hits.length && dated !== "implied" ? hits : topic.hits;
    const starts = anchors.map(({ start }) => start);
    return {
      detail,
      hits,
      topic: topic.share,
      echo: this.echoIn(sentence),
      ambiguous: dated === "implied" || words.detail.every(isVague),
      flawed:
        !words.isTime &&
        !words.premise &&
        hits.length > 0 &&
        (this.lacksKeyTerm(terms) || (!words.negated && isDenied(text, Math.min(...starts)))),
      someoneElses: starts.length > 0 && isAboutSomeoneElse(words, sentence, Math.max(...starts), this.isName),
    };
  }

  private echoIn(sentence: Sentence): number {
    let most = 0;
    for (const echo of this.echoes) {
      const found = share(echo, sentence.terms);
      if (found > 0) most = Math.max(most, found, SHORT_NOTE * this.drawnFrom(sentence, echo));
    }
    return most;
  }

  /** The share of a sentence that these terms account for. A short note may keep a long telling in a few of its words. */
  private drawnFrom({ terms }: Sentence, told: readonly Term[]): number {
    const stampEnds = terms.find(({ stamp, start }) => stamp && start < 20)?.end ?? 0;
    const own = terms.filter(({ start, key }) => start >= stampEnds && !this.words.subjects.includes(key));
    const drawn = overlapOf(own, told);
    return drawn.hits.length > 1 ? drawn.share : 0;
  }

  /** No paraphrase drops a figure, or puts another name in a name's place. */
  private lacksKeyTerm(said: readonly Term[]): boolean {
    const { detail, mentioned } = this.words;
    const isStranger = (term: Term): boolean => term.kind === "name" && term.start > 0 && !mentioned.has(term.key);
    const names = detail.filter(({ kind, start }) => kind === "name" && start > 0);
    const isRenamed = names.length > 0 && hitsOf(names, said).length === 0 && said.some(isStranger);
    return isRenamed || detail.some((term) => isFigure(term) && weightOf(term) > 1 && !findTerm(said, term));
  }
}
