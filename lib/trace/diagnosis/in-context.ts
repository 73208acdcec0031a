import { type Retrieved, retrievedTexts } from "@/lib/bundle";
import { Corpus } from "./corpus";
import type { Holding } from "./in-memory";
import { isOnTopic, type Match, matchesIn, passageOf, type Search, weighIn } from "./match";
import { namesIn } from "./owner";
import type { EpisodeRecord } from "./record";
import { type Sentence, sentencesOf } from "./sentences";
import type { Sought } from "./sought";
import type { Passage } from "./types";

type Handed = { sentence: Sentence; entry: string | null };

/** `present` is null where the nearest passage leaves it in doubt. */
export type Presence = { present: boolean | null; passage: Passage | null };

const presenceOf = (match: Match<Handed> | undefined): Presence => ({
  present: match ? match.sure || null : false,
  passage: match ? passageOf(match, { source: "retrieved", step: null, entry: match.item.entry }) : null,
});

/** What memory handed to the reasoner for one task. */
export class Context {
  private readonly corpus: Corpus<Handed>;
  /** Entries that are named and not quoted. */
  private readonly named = new Set<string>();
  private readonly search: Search;

  constructor(retrieved: Retrieved, record: EpisodeRecord) {
    const items = [retrieved].flat().map((item) => (typeof item === "string" ? { id: undefined, text: item } : item));
    for (const { id, text } of items) if (id !== undefined && text === "") this.named.add(id);
    this.corpus = new Corpus(
      items.flatMap(({ id, text }) => sentencesOf(text).map((sentence) => ({ sentence, entry: id ?? null }))),
    );
    const isNameHere = namesIn(() => retrievedTexts(retrieved));
    this.search = { weigh: weighIn(this.corpus), isName: (word) => record.isName(word) ?? isNameHere(word) };
  }

  /** Without snapshots. The parts of a list may have come in different items, and half of them count as the list. */
  find(sought: Sought): Presence {
    const best = (one: Sought): Match<Handed> | undefined =>
      matchesIn(this.corpus, one, this.search).find((match) => isOnTopic(one, match));
    const whole = best(sought);
    if (whole?.sure) return presenceOf(whole);
    if (!whole && this.named.size > 0) return { present: null, passage: null };
    const parts = partsOf(sought);
    const found = parts.length > 1 ? parts.map(best).filter((match) => match?.sure) : [];
    return presenceOf(found.length * 2 >= parts.length ? (found[0] ?? whole) : whole);
  }

  /** With snapshots, which show the sentences that hold the fact and those that only look like it. */
  findHeld(
    sought: Sought,
    holdings: readonly Holding[],
    search: Search,
    isLookalike: (text: string) => boolean,
  ): Presence {
    if (holdings.some(({ entry }) => this.named.has(entry))) return { present: true, passage: null };
    const matches = matchesIn(this.corpus, sought, search);
    const quoted = matches.find(({ item }) =>
      holdings.some(({ match }) => item.sentence.text.includes(match.item.sentence.text)),
    );
    if (quoted) return presenceOf({ ...quoted, sure: true });
    return presenceOf(matches.find((match) => isOnTopic(sought, match) && !isLookalike(match.item.sentence.text)));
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
