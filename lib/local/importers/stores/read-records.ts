import { isObject } from "@/lib/core/bundle";
import { NAMED } from "./names";
import { idField, isProse, isSentence, opOf, TRIPLES, textFields } from "./record-roles";
import type { Write } from "./write";

type Fields = Write["fields"];

/** An object that groups some of a record's fields, such as `metadata`. Any other holds records of its own. */
const isPart = (name: string, value: Fields): boolean =>
  !/\d/.test(name) &&
  (Object.keys(value).some(NAMED.text) || !Object.values(value).every(isSentence)) &&
  !(NAMED.entryList(name) && !Object.keys(value).some(NAMED.text)) &&
  !Object.values(value).some((inner) => Array.isArray(inner) && inner.some(isObject));

function split(
  object: Fields,
  prefix = "",
  own: Fields = {},
  nested: [string, unknown][] = [],
): [Fields, typeof nested] {
  for (const [name, value] of Object.entries(object)) {
    if (isObject(value) && isPart(name, value)) split(value, `${prefix}${name}.`, own, nested);
    else if (isObject(value) || (Array.isArray(value) && holdsRecords(name, value))) nested.push([name, value]);
    else if (!(Array.isArray(value) && NAMED.asideList(name))) own[prefix + name] = value;
  }
  return [own, nested];
}

const holdsRecords = (name: string, list: unknown[]): boolean =>
  !NAMED.asideList(name) && list.some((item) => (typeof item === "object" && item !== null) || isSentence(item));

function* writesOf(own: Fields, texts: string[], labels: string[], around: Fields, key?: string): Generator<Write> {
  const op = opOf(own) ?? "add";
  if (op === "none") return;
  const idName = idField(own);
  const id = idName === undefined ? key : String(own[idName]);
  const isTriple = TRIPLES.includes(texts);
  const text = [...new Set(texts.map((name) => String(own[name]).trim()))].join(isTriple ? " " : "\n");
  const rest = Object.entries(own).filter(([name]) => !texts.includes(name));
  yield { op, id, text, labels, fields: { ...around, ...Object.fromEntries(rest) } };
  const isRemoved = rest.some(([name, value]) => NAMED.removed(name) && /^(true|1|\d{4}-.*)$/i.test(String(value)));
  if (isRemoved && op !== "delete") yield { op: "delete", id, text, labels, fields: { ...around, ...ownersIn(rest) } };
}

const ownersIn = (fields: [string, unknown][]): Fields =>
  Object.fromEntries(fields.filter(([name]) => NAMED.owner(name)));

/**
 * The entries in a JSON value or a table's row, however they are nested. Each inherits the fields of the objects around
 * it, since a conversation or a session is often named once, above its entries.
 */
export function* writesIn(value: unknown, labels: string[] = [], around: Fields = {}, key?: string): Generator<Write> {
  if (isProse(value)) yield { op: "add", text: value.trim(), labels, fields: around };
  if (Array.isArray(value)) {
    const [text, ...notes] = value;
    // A text with its turn ids or its time, as a tuple.
    if (isSentence(text) && notes.length > 0 && !notes.some((note) => isProse(note) || isObject(note)))
      return yield { op: "add", text, labels, fields: { ...around, source: notes.flat() } };
    for (const [index, item] of value.entries())
      yield* writesIn(item, Array.isArray(item) && !isSentence(item[0]) ? [...labels, `#${index}`] : labels, around);
  }
  if (!isObject(value)) return;
  const values = Object.values(value);
  if (values.length > 1 && values.every(isSentence) && !Object.keys(value).some(NAMED.text)) {
    for (const [name, text] of Object.entries(value)) yield* writesIn(text, [...labels, name], around);
    return;
  }
  const [own, nested] = split(value);
  const texts = textFields(own);
  const isEntry = texts.length > 0 || (opOf(own) === "delete" && idField(own) !== undefined);
  if (isEntry) yield* writesOf(own, texts, labels, around, key);
  const hasId = isEntry && idField(own) !== undefined;
  const inherited = { ...around, ...Object.fromEntries(Object.entries(own).filter(([name]) => !texts.includes(name))) };
  for (const [name, inner] of nested) {
    // Other lists in an entry with an id are its details, such as the events that it mentions.
    if (hasId && !NAMED.entryList(name)) continue;
    const isKeyed = isObject(inner) && /\d/.test(name) && Object.keys(inner).some(NAMED.text) && !NAMED.session(name);
    yield* isKeyed
      ? writesIn(inner, labels, { ...inherited, "(key)": name }, name)
      : writesIn(inner, [...labels, name], inherited);
  }
}
