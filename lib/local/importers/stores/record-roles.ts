import type { Fields } from "@/lib/local/files";
import { leafOf, NAMED, wordsOfName } from "./names";
import { timeOf } from "./times";
import type { Write } from "./write";

// Which of a record's fields are its words, its id and its operation.

/** Several words, or a script that is written without spaces. A date in words is no prose. */
export const isProse = (value: unknown): value is string =>
  typeof value === "string" &&
  /[\p{L}\p{M}][,.:;]?\s+\S|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{4}/u.test(value) &&
  !(value.length < 40 && !/\p{L}{3} \p{L}{3}/u.test(value) && timeOf(value));

export const isSentence = (value: unknown): value is string => isProse(value) && !/^\S+\s\S+$/.test(value);

export const TRIPLES = [
  ["subject", "predicate", "object"],
  ["subject", "relation", "object"],
  ["head", "relation", "tail"],
  ["source", "relationship", "destination"],
  ["source", "relationship", "target"],
];

/** The fields that hold what was remembered: those named as text, or else the longest prose. */
export function textFields(own: Fields): string[] {
  const prose = Object.keys(own).filter((name) => isProse(own[name]));
  const named = prose.filter((name) => NAMED.text(wordsOfName(name).at(-1) ?? "") && !NAMED.aside(name));
  if (named.length) return named;
  const triple = TRIPLES.find((names) => names.every((name) => typeof own[name] === "string"));
  if (triple) return triple;
  const sentences = prose.filter((name) => isSentence(own[name]) && !/^(old|prev)/i.test(leafOf(name)));
  // An entry may be a single word, but only a plain name tells that from a label.
  if (sentences.length === 0)
    return ["memory", "text", "content", "fact"].filter((name) => typeof own[name] === "string" && own[name]);
  return sentences.sort((a, b) => String(own[b]).length - String(own[a]).length).slice(0, 1);
}

const OPS: Partial<Record<string, Write["op"] | "none">> = {
  add: "add",
  create: "add",
  insert: "add",
  update: "update",
  delete: "delete",
  remove: "delete",
  none: "none",
  noop: "none",
};

export function opOf(own: Fields): Write["op"] | "none" | undefined {
  const name = Object.keys(own).find((name) => NAMED.op(name) && Object.hasOwn(OPS, String(own[name]).toLowerCase()));
  return name === undefined ? undefined : OPS[String(own[name]).toLowerCase()];
}

/** The field that names the entry. In a log, `id` names the line and `memory_id` the entry. */
export function idField(own: Fields): string | undefined {
  const isOwnId = (name: string): boolean =>
    NAMED.id(wordsOfName(name).at(-1) ?? "") &&
    !(NAMED.owner(name) || NAMED.session(name) || NAMED.turn(name) || /parent|run|trace/i.test(name)) &&
    /^(string|number)$/.test(typeof own[name]) &&
    own[name] !== "";
  const ids = Object.keys(own).filter(isOwnId);
  return ids.find((name) => /^mem(ory)?_?id$/i.test(name) && opOf(own)) ?? ids.find((name) => name === "id") ?? ids[0];
}
