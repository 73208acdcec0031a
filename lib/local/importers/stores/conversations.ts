import { type Key, messageText, type Step } from "@/lib/core/bundle";
import type { Answers } from "./answers";
import { WordIndex } from "./word-index";

export const MINUTE = 60_000;
const LONGEST_NAME = 6;
/** How far the best conversation's words must be ahead of the next one's. */
const LEAD = 1.2;

const partsOf = (name: string): string[] => name.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

/** A turn's id without its number names its session: `D3:7` is in `D3`. */
export const sessionOfTurn = (turn: string): string => turn.replace(/[:_-]\d+$/, "");

export const sessionText = ({ messages = [] }: Step): string =>
  messages.map((message) => `${message.name ?? ""} ${messageText(message)}`).join("\n");

/** Notes that something belongs to an episode. What belongs to several is held as null. */
function claim<Thing>(owners: Map<Thing, string | null>, thing: Thing, episode: string): void {
  owners.set(thing, owners.has(thing) && owners.get(thing) !== episode ? null : episode);
}

/** The conversations of the key and the run, and the ways in which a store may point to one. No gold is looked at. */
export class Conversations {
  private readonly byName = new Map<string, string | null>();
  private readonly byMinute = new Map<number, string | null>();
  private readonly bySpeaker = new Map<string, string | null>();
  private readonly turns = new Set<string>();
  private readonly sessionNames = new Set<string>();
  private words: WordIndex<string> | undefined;

  constructor(
    private readonly key: Key | null,
    private readonly answers: Answers,
  ) {
    for (const episode of answers.episodes.keys()) claim(this.byName, partsOf(episode).join(""), episode);
    for (const sessions of key?.sessions.values() ?? []) {
      for (const { episode, time, messages = [] } of sessions) {
        claim(this.byName, partsOf(episode).join(""), episode);
        if (time) claim(this.byMinute, Math.floor(Date.parse(time) / MINUTE), episode);
        for (const { id, name } of messages) {
          if (name) claim(this.bySpeaker, name, episode);
          if (id === undefined) continue;
          this.turns.add(id);
          this.sessionNames.add(sessionOfTurn(id));
        }
      }
    }
  }

  sessionsOf(episode: string): readonly Step[] {
    return this.key?.sessions.get(episode) ?? [];
  }

  /** The conversation whose id stands in a name, as `conv-26` does in `memories/conv_26.json`. A bare number is no sign. */
  namedIn(name: string): string | undefined {
    const parts = partsOf(name);
    for (let length = Math.min(LONGEST_NAME, parts.length); length > 0; length--) {
      for (let start = 0; start + length <= parts.length; start++) {
        const id = parts.slice(start, start + length).join("");
        const episode = /^\d{1,5}$/.test(id) ? undefined : this.byName.get(id);
        if (episode) return episode;
      }
    }
    return undefined;
  }

  /** The conversation that the results, or its id, call by exactly this name. */
  calledBy(owner: string): string | undefined {
    return this.answers.aliases.get(owner) ?? this.byName.get(partsOf(owner).join("")) ?? undefined;
  }

  /** The only conversation with a session that starts in this minute. */
  startingAt(time: number): string | undefined {
    return this.byMinute.get(Math.floor(time / MINUTE)) ?? undefined;
  }

  isTurn(id: string): boolean {
    return this.turns.has(id);
  }

  isSession(name: string): boolean {
    return this.sessionNames.has(name);
  }

  /** The conversation that a text was plainly written from: by the speaker whose name starts it, or by its words. */
  wordedLike(text: string): string | undefined {
    const spoken = this.bySpeaker.get(/^\p{L}+/u.exec(text)?.[0] ?? "");
    if (spoken) return spoken;
    this.words ??= new WordIndex(this.texts());
    return this.words.best(text, LEAD);
  }

  private *texts(): Generator<[string, string]> {
    for (const sessions of this.key?.sessions.values() ?? [])
      for (const session of sessions) yield [session.episode, sessionText(session)];
    for (const [episode, { said }] of this.answers.episodes) if (said.length) yield [episode, said.join("\n")];
  }
}
