import { isObject } from "@/lib/core/bundle";
import { type Fields, fieldsAround, findRecords, type Spot } from "@/lib/local/files";
import { NAMED } from "./names";
import { idField, isProse, isSentence, opOf, TRIPLES, textFields } from "./record-roles";
import type { Write } from "./write";

const hasText = (object: Fields): boolean => Object.keys(object).some(NAMED.text);
/** Two words may as well be a name or a label, unless their list has no name or one that says it holds entries. */
const textTest = (name: Spot["key"]): ((value: unknown) => boolean) =>
  typeof name !== "string" || NAMED.entryList(name) || /^sess\D*\d+$/i.test(name) ? isProse : isSentence;
const holdsRecords = (name: string, list: unknown[]): boolean =>
  list.some((item) => typeof item === "object" && item) || list.some(textTest(name));
const isAside = ({ key, value }: Spot): boolean => Array.isArray(value) && NAMED.asideList(String(key));

/** An object that groups some of a record's fields, such as `metadata`. Any other holds records of its own. */
const isPart = (name: string, value: unknown): value is Fields =>
  isObject(value) &&
  !/\d/.test(name) &&
  (hasText(value) || !(NAMED.entryList(name) || Object.values(value).every(isSentence))) &&
  !Object.values(value).some((inner) => Array.isArray(inner) && inner.some(isObject));

/** An object's fields and those of its parts, by dotted path. */
function ownFields(object: unknown, prefix = "", own: Fields = {}): Fields {
  for (const [name, value] of isObject(object) ? Object.entries(object) : []) {
    if (isPart(name, value)) ownFields(value, `${prefix}${name}.`, own);
    else if (Array.isArray(value) ? !NAMED.asideList(name) && !holdsRecords(name, value) : !isObject(value))
      own[prefix + name] = value;
  }
  return own;
}

/** A list of bare texts, or an object that has a sentence under each of several names. */
function isTexts({ value, key }: Spot): boolean {
  if (Array.isArray(value)) return value.some(textTest(key));
  return isObject(value) && Object.keys(value).length > 1 && Object.values(value).every(isSentence) && !hasText(value);
}

const isEntry = (own: Fields): boolean =>
  textFields(own).length > 0 || (opOf(own) === "delete" && idField(own) !== undefined);

/** An entry that is listed under its id. */
const isKeyed = ({ key, value }: Spot): boolean =>
  typeof key === "string" && /\d/.test(key) && isObject(value) && hasText(value) && !NAMED.session(key);

/** What an object says of its entry and of those inside it: all but its words. */
function contextOf(spot: Spot): Fields {
  const own = isTexts(spot) ? {} : ownFields(spot.value);
  for (const name of textFields(own)) delete own[name];
  return isKeyed(spot) ? { "(key)": spot.key, ...own } : own;
}

const knownLabels = new WeakMap<Spot, string[]>();

/** The names that a spot stands under, and the position of any list of lists. All of a list's entries share the work. */
function labelsOf(spot: Spot): string[] {
  const { key, value, parent } = spot;
  if (!parent) return [];
  const above = knownLabels.get(parent) ?? labelsOf(parent);
  knownLabels.set(parent, above);
  if (typeof key === "string") return isKeyed(spot) ? above : [...above, key];
  return Array.isArray(value) && !isSentence(value[0]) ? [...above, `#${key}`] : above;
}

function* writesOf(spot: Spot, own: Fields): Generator<Write> {
  const op = opOf(own) ?? "add";
  if (op === "none") return;
  const [idName, texts] = [idField(own), textFields(own)];
  const id = idName === undefined ? (isKeyed(spot) ? String(spot.key) : undefined) : String(own[idName]);
  const text = [...new Set(texts.map((name) => String(own[name]).trim()))].join(TRIPLES.includes(texts) ? " " : "\n");
  const [labels, around] = [labelsOf(spot), fieldsAround(spot, contextOf)];
  const rest = Object.entries(own).filter(([name]) => !texts.includes(name));
  const above = isKeyed(spot) ? { ...around, "(key)": spot.key } : around;
  yield { op, id, text, labels, fields: { ...above, ...Object.fromEntries(rest) } };
  const isRemoved = rest.some(([name, value]) => NAMED.removed(name) && /^(true|1|\d{4}-.*)$/i.test(String(value)));
  const owners = Object.fromEntries(rest.filter(([name]) => NAMED.owner(name)));
  if (isRemoved && op !== "delete") yield { op: "delete", id, text, labels, fields: { ...above, ...owners } };
}

function* writesOfTexts(spot: Spot): Generator<Write> {
  const [text, ...notes] = Array.isArray(spot.value) ? spot.value : [];
  // A text with its turn ids or its time, as a tuple.
  if (isSentence(text) && notes.length > 0 && !notes.some((note) => isProse(note) || isObject(note))) {
    const fields = { ...fieldsAround(spot, contextOf), source: notes.flat() };
    return yield { op: "add", text, labels: labelsOf(spot), fields };
  }
  for (const [key, value] of Array.isArray(spot.value) ? spot.value.entries() : Object.entries(spot.value as Fields))
    yield* writesIn({ value, key, parent: spot });
}

/** The entries in a JSON value or a table's row, however they are nested. */
export function* writesIn(top: Spot): Generator<Write> {
  if (isProse(top.value))
    yield { op: "add", text: top.value.trim(), labels: labelsOf(top), fields: fieldsAround(top, contextOf) };
  for (const spot of findRecords(top, (one) => isAside(one) || isTexts(one) || isEntry(ownFields(one.value)))) {
    if (isAside(spot)) continue;
    if (isTexts(spot)) {
      yield* writesOfTexts(spot);
      continue;
    }
    const own = ownFields(spot.value);
    yield* writesOf(spot, own);
    // Other lists in an entry with an id are its details, such as the events that it mentions.
    for (const inner of findRecords(spot, (one) => one !== spot && !isPart(String(one.key), one.value)))
      if (idField(own) === undefined || NAMED.entryList(String(inner.key))) yield* writesIn(inner);
  }
}
