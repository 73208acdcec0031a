import { LRUCache } from "lru-cache";
import { type Retrieved, retrievedTexts } from "@/lib/core/bundle";
import { flattened } from "@/lib/core/flattened";
import { type Sentence, sentencesOf } from "@/lib/core/language/sentences";
import { namesIn } from "./owner";
import type { EpisodeRecord } from "./record";
import { SentenceIndex } from "./sentence-index";
import type { Statement, Stay, Store } from "./store";

type Item = { id?: string; text: string };

const CHARS_KEPT = 300_000;

/** The same memories are retrieved for task after task, and their sentences keep what has been read in them. */
const recentItems = new LRUCache<string, Sentence[]>({
  maxSize: CHARS_KEPT,
  sizeCalculation: (_, text) => text.length + 1,
  memoMethod: (text) => sentencesOf(text),
});

/** What memory handed to the reasoner for one task. */
export class Context {
  readonly items: readonly Item[];
  private parsed: Store<Stay> | undefined;

  constructor(
    retrieved: Retrieved,
    private readonly record: EpisodeRecord,
  ) {
    const listed = typeof retrieved === "string" ? [retrieved] : retrieved;
    this.items = listed.map((item) => (typeof item === "string" ? { text: item } : item));
  }

  /** Whether some items are given by id alone, so that their words are unknown. */
  get hasUnquoted(): boolean {
    return this.items.some(({ id, text }) => id !== undefined && !text);
  }

  /** The item that quotes a sentence of memory, or that names its entry and gives no text. */
  itemWith({ text: sentence }: Sentence, entry: string | null): Item | undefined {
    const words = withoutEnds(sentence);
    return this.items.find(({ id, text }) => (text ? quotes(text, words) : id === entry));
  }

  /** The items as statements to search. They are split into sentences only when that is first asked for. */
  get store(): Store<Stay> {
    if (this.parsed) return this.parsed;
    const byItem = this.items.map(({ id = null, text }) => {
      // An item's id may be that of the turn which it quotes.
      const stays = [{ from: null, to: null, entry: id, source: id === null ? [] : [id] }];
      // A context that comes as one text is seldom seen again.
      const sentences = this.items.length > 1 ? recentItems.memo(text) : sentencesOf(text);
      return sentences.map((sentence): Statement<Stay> => ({ sentence, stays }));
    });
    const statements = flattened(byItem);
    const isNameHere = namesIn(() => retrievedTexts([...this.items]));
    this.parsed = {
      index: new SentenceIndex(statements),
      storedFrom: () => statements,
      isName: (word) => this.record.isName(word) ?? isNameHere(word),
    };
    return this.parsed;
  }
}

/** A harness may print what it retrieved as JSON or as a Python value, with a backslash before quotation marks. */
const quotes = (text: string, words: string): boolean =>
  text.includes(words) || (text.includes("\\") && text.replace(/\\(?=["'])/g, "").includes(words));

/** A sentence without the bullet before it and the full stop after it, which a quotation may leave out. */
export const withoutEnds = (text: string): string => text.replace(/^[-*•\s]+|[.!]$/g, "") || text;
