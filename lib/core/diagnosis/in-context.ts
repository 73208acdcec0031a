import { type Retrieved, retrievedTexts } from "@/lib/core/bundle";
import { type Sentence, sentencesOf } from "@/lib/core/language/sentences";
import { isFigure, type Term } from "@/lib/core/language/terms";
import { Corpus } from "./corpus";
import type { Remembered } from "./history";
import type { Holding } from "./in-memory";
import { coverage, isOnTopic, type Match, matchesIn, passageOf, type Search, STATED, weighIn } from "./match";
import { namesIn } from "./owner";
import type { EpisodeRecord } from "./record";
import { type Sought, weightOf } from "./sought";
import type { Passage } from "./types";

type Handed = { sentence: Sentence; entry: string | null };

/** `present` is null where the nearest passage leaves it in doubt. */
export type Presence = { present: boolean | null; passage: Passage | null };

const presenceOf = (match: Match<Handed> | undefined): Presence => ({
  present: match ? match.sure || null : false,
  passage: match ? passageOf(match, { source: "retrieved", step: null, entry: match.item.entry }) : null,
});

const quotes = ({ item }: Match<Handed>, remembered: Match<{ sentence: Sentence }>): boolean =>
  item.sentence.text.includes(remembered.item.sentence.text.replace(/^\W+|[.!]$/g, ""));

/** What memory handed to the reasoner for one task. */
export class Context {
  private parsed: Corpus<Handed> | undefined;
  private readonly items: { id?: string; text: string }[];

  constructor(
    retrieved: Retrieved,
    private readonly record: EpisodeRecord,
  ) {
    const listed = typeof retrieved === "string" ? [retrieved] : retrieved;
    this.items = listed.map((item) => (typeof item === "string" ? { text: item } : item));
  }

  /** Without snapshots. The parts of a list may have come in different items, and half of them count as the list. */
  find(sought: Sought, told: number | null): Presence {
    const isNameHere = namesIn(() => retrievedTexts(this.items));
    const search: Search = {
      weigh: weighIn(this.corpus),
      isName: (word) => this.record.isName(word) ?? isNameHere(word),
    };
    const best = (one: Sought): Match<Handed> | undefined =>
      matchesIn(this.corpus, one, search).find(
        (match) => isOnTopic(one, match) && !this.isFromOtherTelling(one, match, told),
      );
    const whole = best(sought);
    if (whole?.sure) return presenceOf(whole);
    if (!whole && this.named().length > 0) return { present: null, passage: null };
    const parts = partsOf(sought);
    const found = parts.length > 1 ? parts.map(best).filter((match) => match?.sure) : [];
    return presenceOf(found.length * 2 >= parts.length ? (found[0] ?? whole) : whole);
  }

  /** With snapshots, which show the sentences that hold the fact and those that only look like it. */
  findHeld(
    sought: Sought,
    holdings: readonly Holding[],
    lookalikes: readonly Match<Remembered>[],
    search: Search,
  ): Presence {
    const named = this.named();
    if (holdings.some(({ entry }) => named.includes(entry))) return { present: true, passage: null };
    const matches = matchesIn(this.corpus, sought, search);
    const quoted = matches.find((match) =>
      holdings.some((holding) => quotes(match, holding.match) && match.anothers === holding.match.anothers),
    );
    if (quoted) return presenceOf({ ...quoted, sure: true });
    return presenceOf(
      matches.find((match) => isOnTopic(sought, match) && !lookalikes.some((other) => quotes(match, other))),
    );
  }

  private get corpus(): Corpus<Handed> {
    if (this.parsed) return this.parsed;
    const handed: Handed[] = [];
    for (const { id = null, text } of this.items)
      for (const sentence of sentencesOf(text)) handed.push({ sentence, entry: id });
    this.parsed = new Corpus(handed);
    return this.parsed;
  }

  /** The entries that are given by id, and not quoted. */
  private named(): string[] {
    return this.items.filter(({ text }) => !text).flatMap(({ id }) => id ?? []);
  }

  /** A match with none of the question's words, and with those of another time that the value came up, is not the fact. */
  private isFromOtherTelling(sought: Sought, { item, context }: Match<Handed>, told: number | null): boolean {
    const [first] = sought.value;
    if (context > 0 || told === null || !first || sought.context.length === 0) return false;
    const rest = item.sentence.terms.filter((term) => !isFigure(term) && !sought.mentioned.has(term.key));
    const says = ({ terms }: Sentence, wanted: Term[]): number => coverage(wanted, terms, weightOf).share;
    return (
      rest.length > 1 &&
      this.record
        .transcript()
        .having(first)
        .some(
          ({ step, sentence }) =>
            step !== told && says(sentence, rest) >= STATED && says(sentence, sought.value) >= STATED,
        )
    );
  }
}

function partsOf(sought: Sought): Sought[] {
  const parts: Sought[] = [];
  let end = 0;
  for (const term of sought.value) {
    const last = parts.at(-1);
    if (last && !/[,;]|\band\b/.test(sought.text.slice(end, term.start))) last.value.push(term);
    else parts.push({ ...sought, value: [term] });
    end = term.end;
  }
  return parts;
}
