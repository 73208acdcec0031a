import { LRUCache } from "lru-cache";
import { wholeWords } from "@/lib/core/language/words";
import { type Ask, asks, hedges, kinds, relations, SLOT } from "../wording";

/** What a line seems to say. It is not firm where its clause has a hedge, such as "I used to". */
export type Claim = { relation: string; subject: string; value: string; firm: boolean };
type Word = { kind: string; text: string; firm: boolean };

const KIND_OF = new Map(Object.entries(kinds).flatMap(([kind, words]) => words.map((word) => [word, kind] as const)));
const KNOWN = wholeWords([...KIND_OF.keys()].sort((a, b) => b.length - a.length).join("|"));
const HEDGE = wholeWords(hedges.join("|"), "i");
/** A fact is the user's own only where the line names nobody else whose it could be. */
const RELATIONS = Object.entries(relations).sort(([, a], [, b]) => Number(a.of === "user") - Number(b.of === "user"));

function wordsIn(line: string): Word[] {
  return line.split(/[,.;?!] /).flatMap((clause) => {
    const firm = !HEDGE.test(clause);
    return (clause.match(KNOWN) ?? []).map((text) => ({ kind: KIND_OF.get(text) ?? "", text, firm }));
  });
}

function claimsOf(line: string): Claim[] {
  const words = wordsIn(line);
  return words.flatMap(({ kind, text: value, firm }) => {
    for (const [relation, shape] of RELATIONS) {
      const subject = shape.kind === kind && words.find((word) => word.kind === shape.of);
      if (subject) return { relation, subject: subject.text, value, firm };
    }
    return [];
  });
}

const read = new LRUCache<string, Claim[]>({ max: 4096, memoMethod: claimsOf });

/** Reads by spotting known words, with no grammar. It knows none of the sentences that tell facts, and can be misled. */
export const claimsIn = (line: string): Claim[] => read.memo(line);

/** A question as understood: its kind, and for each field the word to start from and the relations to follow. */
export type Query = { ask: Ask; user?: string; fields: { name: string; start: string; path: string[] }[] };

const PHRASINGS = Object.values(asks).flatMap((ask) =>
  ask.wordings.map((wording) => ({ ask, parts: wording.replace(SLOT, "\n").split("\n") })),
);

export function understand(question: string): Query | undefined {
  const ask = PHRASINGS.find(({ parts }) => parts.every((part) => question.includes(part)))?.ask;
  if (!ask) return undefined;
  const fields = Object.entries(ask.paths).map(([name, path]) => {
    return { name, path, start: firstOf(relations[path[0]]?.of, question) ?? "" };
  });
  return { ask, user: firstOf("user", question), fields };
}

export const firstOf = (kind: string | undefined, line: string): string | undefined =>
  wordsIn(line).find((word) => word.kind === kind)?.text;
