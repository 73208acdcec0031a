import { AROUND, isObject, textOf } from "@/lib/core/bundle";
import { normalText, normalWords, overlap } from "@/lib/core/language/words";
import { sameGold } from "@/lib/core/scoring/gold";
import { groupBy } from "@/lib/core/stats/group-by";
import type { Cast } from "./cast";
import { ERROR_WORD, JUDGES_WORD, NO_VALUE, nestedIn, verdictOf } from "./cells";
import type { Guide } from "./guide";
import { HINTS, OUTCOMES, REPLIES } from "./names";
import { type Field, isOnTop, mostly, named, shareOf, valueAt } from "./survey";

/** How well a field's place and values bear out a clue. False and 0 rule the field out. */
type Score = (field: Field, cast: Cast) => boolean | number;

const LOOKED_UP = 100;
/** A field is a copy of the gold from this share of rows. No system is right that often, word for word. */
const COPY_OF_GOLD = 0.9;

/** In a plain table only its own columns count, and nothing inside them. */
export const own: Score = (field, { isLog }) => isLog || isOnTop(field);
const nearTop: Score = ({ path }) => 1 / path.length;
const plainValue: Score = (field, cast) => own(field, cast) && mostly(field, (one) => typeof one !== "object");
export const texts: Score = (field) =>
  !HINTS.aside.test(field.leaf) &&
  mostly(field, (value) => [value].flat().every((one) => /string|number/.test(typeof one)));
export const trialNumber: Score = (field) =>
  (isOnTop(field) || field.path[0] === AROUND) && mostly(field, (value) => /^\d{1,3}$/.test(textOf(value)));
/** Whether most tasks come more than once. */
export function repeatsTasks(cast: Cast): boolean {
  const [identity] = [...cast.of("task"), ...cast.of("question")];
  return identity !== undefined && mostly(identity, (id) => identity.values.get(id as string) !== 1);
}
export const systemsUsage: Score = (field, cast) => own(field, cast) && !/judg|eval/i.test(field.name);
export const errorStatus: Score = (field) => isOnTop(field) && shareOf(field, (one) => ERROR_WORD.test(textOf(one)));

const inKey =
  (least: number, isKnown: (guide: Guide, value: unknown) => unknown): Score =>
  (field, { guide }) => {
    const share = guide.key ? shareOf(field, (value) => isKnown(guide, value), LOOKED_UP) : 0;
    return share >= least && share;
  };
export const keyId = inKey(0.5, (guide, id) => guide.withId(id).length);
/** Any count or category could pass for ids that are small numbers. */
export const longKeyId = inKey(0.5, (guide, id) => guide.withId(id).length && !/^\d{1,4}$/.test(textOf(id)));
export const keyAlias = inKey(0.5, (guide, id) => !guide.withId(id).length && guide.withAlias(id).length);
export const keyQuestion = inKey(0.2, (guide, question) => guide.withQuestion(question).length);
/** A `prompt` or an `input` in a harness's log holds the whole history too. */
export const question: Score = (field, cast) =>
  plainValue(field, cast) && !(cast.isLog && /prompt|input/.test(field.leaf));

/**
 * A `sample_id` or an `instance_id` that comes with more questions than it has values names their conversation. With
 * fewer, it may be a task that several systems worded differently.
 */
export const conversation: Score = (field, cast) =>
  /^(sample|instance)id$/.test(field.leaf) &&
  [...groupBy(cast.sample, (row) => valueAt(row, field)).values()].some(
    (rows) => new Set(rows.map((row) => cast.value(row, "question"))).size > Math.max(1, field.values.size),
  );
export const id: Score = (field, cast) => plainValue(field, cast) && !conversation(field, cast);

const hasWords = (text: string): boolean => /\S\s+\S/.test(text) && /\p{L}{2}/u.test(text);
const isProse = (value: unknown): boolean =>
  Array.isArray(value) ? value.some((item) => isObject(item) || isProse(item)) : hasWords(textOf(value));
/** A list that is empty on every row still says that nothing was retrieved. */
export const items: Score = (field) =>
  mostly(field, (value) => typeof value === "string" || Array.isArray(value)) ||
  (field.count > 0 && field.values.size + field.samples.length === 0);
const isAside = ({ leaf }: Field): boolean => HINTS.aside.test(leaf.replace("retrieval", ""));
const listsOf = (field: Field, test: (item: unknown) => unknown): boolean =>
  mostly(field, (value) => [nestedIn(value)].some((list) => Array.isArray(list) && list.every(test)));
/** Numbers could be ranks or scores, so they need a name that says ids. Codes such as `D3:7` do not. */
export const idList: Score = (field) =>
  field.leaf.endsWith("ids")
    ? listsOf(field, (item) => !isProse([item])) && 2
    : !isAside(field) && listsOf(field, (item) => typeof item === "string" && /^\p{L}\S*\d\S*$/u.test(item));
export const prose: Score = (field, cast) => !isAside(field) && items(field, cast) && mostly(field, isProse);

/** The gold, the answer and a field's value, in a row of the sample that has the field. */
type Sampled = { gold: unknown; answer: unknown; value: unknown };
const sampleOf = (field: Field, cast: Cast): Sampled[] =>
  cast.sample.flatMap((row, at) => {
    const value = valueAt(row, field) ?? "";
    return value === "" ? [] : { gold: cast.goldAt(at), answer: cast.value(row, "answer"), value };
  });
const besideGold = (field: Field, cast: Cast) => sampleOf(field, cast).filter(({ gold }) => gold !== undefined);
const statesGold = (gold: unknown, value: unknown): boolean =>
  ` ${normalText(value)} `.includes(` ${normalText(gold)} `);
const hasGoldInRow = (field: Field, cast: Cast): boolean =>
  cast.sample.some((row) => valueAt(row, field) !== undefined && cast.value(row, "gold") !== undefined);

/** Comparing texts is costly, so it stops at the row that rules the field out. */
export const gold: Score = (field, cast) => {
  const rows = besideGold(field, cast);
  let misses = 0;
  const isSpent = (): boolean => rows.length - ++misses < COPY_OF_GOLD * rows.length;
  return rows.length > 0 && !rows.some((row) => !sameGold(row.gold, nestedIn(row.value)) && isSpent());
};

/**
 * Deep in a row, a `target` or an `expected` may be any setting of the harness. It is no gold if it is never the key's,
 * or if the row has another value under the same name.
 */
export const namedGold: Score = (field, cast) => {
  if (field.path.length <= 2) return nearTop(field, cast);
  const keyed = besideGold(field, cast);
  const isGold = keyed.length
    ? keyed.some((row) => sameGold(row.gold, row.value))
    : !cast.free.some((other) => other.leaf === field.leaf && cast.differ(field, other));
  return isGold && nearTop(field, cast);
};

/** What a judge or a search wrote has the same names as what the system did. Only a table's answer may be an object. */
export const bySystem: Score = (field, cast) =>
  !/(judg|retriev|search|usage|token).*\./i.test(field.name) &&
  !(cast.isLog && mostly(field, isObject)) &&
  nearTop(field, cast);
export const replied = (cast: Cast): boolean => named(cast.free, REPLIES).some((field) => bySystem(field, cast));
export const answerBesideGold: Score = (field, cast) => {
  const isBundleLine = !cast.isLog && isOnTop(field) && cast.of("task")[0]?.name === "task";
  const isBeside = isBundleLine || (hasGoldInRow(field, cast) && !(replied(cast) && gold(field, cast)));
  return isBeside && bySystem(field, cast);
};
export const unlikeKnownGold: Score = (field, cast) =>
  besideGold(field, cast).length > 0 && !gold(field, cast) && bySystem(field, cast);
/** A log of searches alone often keeps the dataset's `answer`. */
export const onlyOutcome: Score = (field, cast) => {
  const onlyRetrieved = cast.has("retrievedIds") || cast.find("ranked_items");
  return (!cast.isLog || (besideGold(field, cast).length === 0 && !onlyRetrieved)) && bySystem(field, cast);
};
export const goldOfOtherRows: Score = (field, cast) => !hasGoldInRow(field, cast) && bySystem(field, cast);

/** Free text that no name explains. */
export const unexplainedText: Score = (field) =>
  ![HINTS.aside, HINTS.retrieved, HINTS.gold].some((hint) => hint.test(field.leaf)) &&
  mostly(field, (value) => typeof value === "string" && verdictOf(value) === undefined);
export const possibleAnswer: Score = (field, cast) =>
  (OUTCOMES.has(field.leaf) ? !cast.isLog : unexplainedText(field, cast)) && !gold(field, cast);
const sometimes =
  (meets: typeof sameGold): Score =>
  (field, cast) =>
    possibleAnswer(field, cast) && besideGold(field, cast).some((row) => meets(row.gold, nestedIn(row.value)));
export const sometimesGold = sometimes(sameGold);
export const sometimesStatingGold = sometimes(statesGold);

/** A field is judged over all rows, since a gold of "Yes" reads as a verdict, and so does a 1 among marks up to 5. */
export function verdict(field: Field): boolean {
  const read = shareOf(field, (value) => verdictOf(value) !== undefined);
  const isBlank = (value: unknown) => typeof value === "string" && (NO_VALUE.test(value) || ERROR_WORD.test(value));
  return read > 0 && read > (1 - shareOf(field, isBlank)) / 2 && ![...field.values.keys()].some((one) => +one > 1);
}
export const marks: Score = ({ sum, count }) => sum > count;
/** A plain table's verdict may be a rubric, and one that cannot be read is an error of the table's. */
export const namedVerdict: Score = (field, { isLog }) => (!isLog && /^verdict$/i.test(field.name)) || verdict(field);

const BUNDLE_FIELD = /^(checks|conduct|measures|slices|metadata|unanswerable|reward)(\.|$)/;
const unnamedVerdict: Score = (field, { isLog }) =>
  !field.path.some((key) => HINTS.rule.test(key.toLowerCase()) || /retriev|search/i.test(key)) &&
  !(!isLog && BUNDLE_FIELD.test(field.name)) &&
  !field.samples.some(isObject) &&
  verdict(field);
const marksIn = ({ values }: Field): number[] => [...values.keys()].flatMap((one) => verdictOf(one) ?? []).map(Number);
const isBinary = (field: Field): boolean => marksIn(field).every(Number.isInteger);
const acceptedBy = (field: Field, cast: Cast) =>
  sampleOf(field, cast).filter(({ value, answer }) => verdictOf(value) && answer !== undefined);

/** Whether the field accepts only answers that hold the gold's very words, as a rule does and no judge would. */
function followsWording(field: Field, cast: Cast): boolean {
  const accepted = acceptedBy(field, cast);
  const literal = accepted.filter((row) => statesGold(row.gold, row.answer));
  return accepted.length >= 20 && literal.length >= 0.95 * accepted.length;
}

/** Whether the field rejects most answers that state the gold, or is true even on many that share no word with it. */
function ignoresGold(field: Field, cast: Cast): boolean {
  const rows = besideGold(field, cast).filter(({ answer }) => answer !== undefined);
  if ([...marksIn(field), ...rows.map(({ value }) => Number(verdictOf(value)))].every((mark) => mark === 1))
    return rows.filter(({ gold, answer }) => !overlap(normalWords(gold), normalWords(answer))).length >= 20;
  const stating = rows.filter(({ gold, answer }) => statesGold(gold, answer));
  return stating.length >= 10 && stating.filter(({ value }) => verdictOf(value)).length < stating.length / 4;
}

export const judgesWords: Score = (field, cast) =>
  mostly(field, (value) => JUDGES_WORD.test(String(value))) && unnamedVerdict(field, cast);
const isHinted = ({ leaf, path }: Field): boolean =>
  !/time|sec|cost|cache|error|fail/.test(leaf) &&
  (HINTS.maybeVerdict.test(leaf) ? path : [leaf, ...path.slice(-1)]).some((key) =>
    HINTS.verdict.test(key.replace(/(?<=[a-z])(?=[A-Z])|\W/g, "_").toLowerCase()),
  );
export const hintedVerdict: Score = (field, cast) =>
  isHinted(field) && unnamedVerdict(field, cast) && !ignoresGold(field, cast);
/** Where a table's answers are graded against a gold, a bare `score` may be some other rule's, and must not replace that. */
export const bareVerdict: Score = (field, cast) =>
  unnamedVerdict(field, cast) &&
  (!cast.has("answer") || (cast.isLog && isBinary(field) && !followsWording(field, cast))) &&
  !ignoresGold(field, cast);
/** In such a table, only a score that the gold would contradict is worth a question. */
export const possibleVerdict: Score = (field, cast) => {
  if (!unnamedVerdict(field, cast) || followsWording(field, cast)) return false;
  if (isHinted(field)) return true;
  const isBare = HINTS.maybeVerdict.test(field.leaf);
  const differs = (row: Sampled): boolean => Number(verdictOf(row.value)) === 1 && !sameGold(row.gold, row.answer);
  if (!cast.isLog && cast.has("gold")) return isBare && acceptedBy(field, cast).some(differs);
  return isBare || (isBinary(field) && new Set(marksIn(field)).size > 1 && !/id|index|trial|absten/.test(field.leaf));
};

/** Beside answers that can be graded, `success` says only that the call ended. */
export const reward: Score = (field, cast) => {
  const isGraded = cast.has("answer") && (cast.has("gold") || cast.guide.key?.tasks[0]?.gold !== undefined);
  return isOnTop(field) && (field.leaf === "reward" || !isGraded);
};
