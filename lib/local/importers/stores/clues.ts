import type { Conversations } from "./conversations";
import { leafOf, NAMED } from "./names";
import { stampOf, type Time, timeOf } from "./times";
import type { Write } from "./write";

/** What an entry's surroundings say of where it belongs. Which field to believe is decided over all of its neighbours. */
export type Clues = {
  /** The values of its fields that say whose memory it is. */
  owners: string[];
  /** A conversation that it names by its id. */
  named?: string;
  /** Ids of the key's turns and sessions. */
  turns: string[];
  /** Whole numbers that may count sessions, by field. */
  numbers: Record<string, number>;
  times: Record<string, Time>;
};

/** Stands for a field's name where a session's number comes from a path, a key or a heading. */
export const SESSION_LABEL = "(session label)";
const SESSION_VALUE = "(session value)";
const NUMBERED_SESSION = /(?:^|[^a-z])sess(?:ion)?[ _-]?(\d{1,4})(?![\da-z])/i;
const LONGEST_CLUE = 200;
const LONGEST_LIST = 500;

/** The key's ids in a text, each of which may follow a prefix, as in `conv-26/D3:7`. */
function idsIn(text: string, isKnown: (id: string) => boolean): string[] {
  return (text.match(/[\w:#/-]+/g) ?? []).flatMap((token) => {
    for (let rest = token.replace(/:$/, ""); /\d/.test(rest); rest = rest.replace(/^[^_:#/-]*.?/, ""))
      if (/\D/.test(rest) && isKnown(rest)) return rest;
    return [];
  });
}

export function cluesOf({ text, labels, fields }: Write, path: string, known: Conversations): Clues {
  const clues: Clues = { owners: [], turns: [], numbers: {}, times: {} };
  const isTurn = (id: string): boolean => known.isTurn(id);
  const isTurnOrSession = (id: string): boolean => isTurn(id) || known.isSession(id);
  for (const [name, given] of Object.entries(fields)) {
    const values = (Array.isArray(given) ? given.slice(0, LONGEST_LIST) : [given ?? ""]).map(String);
    for (const value of values.filter((value) => value && value.length < LONGEST_CLUE)) {
      const isWhole = /^\d{1,4}(\.0)?$/.test(value);
      const time = isWhole || NAMED.end(name) ? undefined : timeOf(value);
      const session =
        NUMBERED_SESSION.exec(value)?.[1] ?? (NAMED.session(name) ? /^[A-Z](\d+)$/i.exec(value)?.[1] : undefined);
      if (time) clues.times[name] = time;
      if (session) clues.numbers[SESSION_VALUE] = Number(session);
      else if (isWhole && values.length === 1) clues.numbers[name] = Number(value);
      if (NAMED.owner(name) && !time && !session && !/count|tokens|len/i.test(leafOf(name))) clues.owners.push(value);
      if (isWhole && NAMED.turn(name) && isTurn(value)) clues.turns.push(value);
      if (isWhole || time) continue;
      clues.named ??= known.namedIn(value);
      clues.turns.push(...idsIn(value, isTurnOrSession));
    }
  }
  for (const label of [path, ...labels]) {
    const [session, time] = [NUMBERED_SESSION.exec(label)?.[1], label === path ? undefined : timeOf(label)];
    if (session) clues.numbers[SESSION_LABEL] = Number(session);
    if (time) clues.times["(label)"] = time;
    clues.named ??= known.namedIn(label);
    if (label !== path) clues.turns.push(...idsIn(label, isTurnOrSession));
  }
  const stamp = stampOf(text);
  if (stamp) clues.times["(text)"] = stamp;
  const leading = /^\W*session[ _]?(\d+)\W/i.exec(text)?.[1];
  if (leading) clues.numbers[SESSION_VALUE] ??= Number(leading);
  for (const [cited] of text.matchAll(/[[(][^\])\n]{2,200}[\])]|^\S+/g)) clues.turns.push(...idsIn(cited, isTurn));
  clues.turns = [...new Set(clues.turns)];
  return clues;
}
