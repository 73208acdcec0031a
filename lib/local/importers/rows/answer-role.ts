import { isObject, textOf } from "@/lib/core/bundle";
import { normalText } from "@/lib/core/language/words";
import { sameGold } from "@/lib/core/scoring/gold";
import { type Cast, whichAnswer } from "./cast";
import { nestedIn, verdictOf } from "./cells";
import type { Found } from "./find";
import { HINTS, NAMES, REPLIES } from "./names";
import { type Field, named, shareOf, valueAt } from "./survey";

/** A field is a copy of the gold from this share of rows. No system is right that often, word for word. */
const COPY_OF_GOLD = 0.9;

/** A row's gold by the key, if that may be looked at. */
function keyedGold(cast: Cast, row: Found): unknown {
  const { guide } = cast;
  if (guide.hidesGold) return undefined;
  const tasks = cast.has("task")
    ? guide.withAlias(cast.value(row, "task"))
    : guide.withQuestion(cast.value(row, "question"));
  return tasks.find(({ gold }) => gold !== undefined)?.gold;
}

export const goldOf = (cast: Cast, row: Found): unknown => keyedGold(cast, row) ?? cast.value(row, "gold");

/** The gold and the field's value, for each row of the sample that has both. */
const besideGold = (cast: Cast, field: Field): [gold: unknown, value: unknown][] =>
  cast.sample.flatMap((row) => {
    const value = valueAt(row, field) ?? "";
    const gold = value === "" ? undefined : goldOf(cast, row);
    return gold === undefined ? [] : [[gold, value]];
  });

const everMeetsGold = (cast: Cast, field: Field, test: typeof sameGold): boolean =>
  besideGold(cast, field).some(([gold, value]) => test(gold, nestedIn(value)));

/** Comparing texts is costly, so it stops at the row that rules the field out. */
function isGold(cast: Cast, field: Field): boolean {
  const pairs = besideGold(cast, field);
  let misses = 0;
  const isSpent = (): boolean => pairs.length - ++misses < COPY_OF_GOLD * pairs.length;
  return pairs.length > 0 && !pairs.some(([gold, value]) => !sameGold(gold, nestedIn(value)) && isSpent());
}

export const statesGold = (gold: unknown, value: unknown): boolean =>
  ` ${normalText(value)} `.includes(` ${normalText(gold)} `);

/** Free text that no name explains, and so could be the system's answers. Once those are known, only a name suggests it. */
export function possibleAnswers(cast: Cast): Field[] {
  const isText = (value: unknown): boolean => typeof value === "string" && verdictOf(value) === undefined;
  return cast
    .free()
    .filter(
      (field) => !HINTS.aside.test(field.leaf) && !HINTS.retrieved.test(field.leaf) && !HINTS.gold.test(field.leaf),
    )
    .filter((field) => shareOf(field, isText) > 0.5)
    .filter(
      (field) => HINTS.answer.test(field.leaf) || (!cast.has("answer") && everMeetsGold(cast, field, statesGold)),
    );
}

/** What a judge or a search wrote has the same names as what the system did. */
const isSystems = ({ path }: Field): boolean =>
  !path.slice(0, -1).some((key) => /judg|retriev|search|usage|token/i.test(key));

const leastNested = (fields: Field[]): Field[] =>
  fields.filter(({ path }) => fields.every((other) => other.path.length >= path.length));

const calledSo = (cast: Cast, names: string[]): Field[] => leastNested(named(cast.free(), names).filter(isSystems));

const hasGoldBeside = (cast: Cast, field: Field): boolean =>
  cast.sample.some((row) => valueAt(row, field) !== undefined && cast.value(row, "gold") !== undefined);

/** Returns the fields that could hold the answers, if none plainly does. */
export function castAnswerAndGold(cast: Cast): Field[] {
  cast.take("gold", leastNested(cast.usual("gold")));
  // A field called plainly `answer` is the system's in some files, and the gold in others.
  const [plain] = calledSo(cast, ["answer"]);
  if (cast.lacks("answer")) cast.take("answer", namedAnswers(cast, plain));
  const possible = cast.lacks("answer") ? castUnnamedAnswer(cast, plain) : [];
  castOtherGold(cast, plain);
  if (cast.rules) unwrap(cast);
  return possible;
}

/** A prediction's name comes first, then `answer` where it cannot be the gold, and then a reply's name. */
function namedAnswers(cast: Cast, plain: Field | undefined): Field[] {
  const [predictions, replies] = [calledSo(cast, NAMES.answer), calledSo(cast, REPLIES)];
  const [first, ...rest] = predictions.length ? predictions : replies;
  const contends = plain && predictions.length === 0;
  const isBundleLine = !cast.rules && plain?.name === "answer" && cast.of("task")[0]?.name === "task";
  if (contends && (isBundleLine || (hasGoldBeside(cast, plain) && !(first && isGold(cast, plain))))) return [plain];
  const rival = first && rest.find((other) => cast.differ(first, other));
  if (first && rival) throw whichAnswer([first, rival]);
  if (first && contends && !cast.rules && !isGold(cast, plain)) throw whichAnswer([plain, first]);
  return [...predictions, ...replies];
}

/** With no usual name, the gold is an `answer` that is not the system's, or the key's own, or else hinted at. */
function castOtherGold(cast: Cast, plain: Field | undefined): void {
  const isOpen = cast.roles.get("gold")?.by !== "declared";
  if (isOpen && plain && !cast.of("answer").includes(plain) && !hasGoldBeside(cast, plain))
    cast.roles.set("gold", { fields: [...cast.of("gold"), plain], by: "name" });
  if (!cast.lacks("gold")) return;
  const unnamed = cast.free().filter((field) => !HINTS.aside.test(field.leaf) && field.count > 0);
  const copy = unnamed.find((field) => isGold(cast, field));
  if (copy) cast.take("gold", [copy], "values");
  const isShort = (value: unknown): boolean => typeof value === "string" || typeof value === "number";
  const hinted = unnamed.filter((field) => HINTS.gold.test(field.leaf) && shareOf(field, isShort) > 0.5);
  if (!cast.guide.key && !cast.rules?.fields?.gold && hinted.length === 1) cast.take("gold", hinted);
}

/** No field has an answer's usual name, unless it is `answer`, which may as well be the gold. */
function castUnnamedAnswer(cast: Cast, plain: Field | undefined): Field[] {
  const others = possibleAnswers(cast).filter((field) => field !== plain);
  const unlikeGold = others.filter((field) => !isGold(cast, field));
  if (plain) {
    const goldIsKnown = besideGold(cast, plain).length > 0;
    const retrievedOnly = cast.has("retrievedIds") || named(cast.fields, ["ranked_items"]).length > 0;
    if (goldIsKnown ? !isGold(cast, plain) || (!cast.rules && !unlikeGold.length) : !others.length && !retrievedOnly) {
      cast.take("answer", [plain], goldIsKnown && cast.rules ? "values" : "name");
      return [];
    }
    if (!goldIsKnown && others.length && !cast.rules) throw whichAnswer([plain, ...others]);
  }
  const hinted = unlikeGold.filter(({ leaf }) => HINTS.answer.test(leaf));
  // Retrieved text and a judge's reasons also contain the gold, but only an answer is now and then nothing else.
  const likely = hinted.length ? hinted : unlikeGold.filter((field) => everMeetsGold(cast, field, sameGold));
  if (likely.length !== 1) return likely.length ? likely : unlikeGold;
  cast.take("answer", likely, "values");
  return [];
}

/** An answer that is saved as an object has its words in one of its fields. */
function unwrap(cast: Cast): void {
  const role = cast.roles.get("answer");
  if (role?.by !== "name") return;
  role.fields = role.fields.map((field) => {
    const inner = ["answer", "text", "content", "response"].map((key) => `${field.name}.${key}`);
    const text = cast.fields.filter(({ name }) => inner.includes(name));
    return (field.samples.some(isObject) && text.find(({ values }) => textOf([...values.keys()]))) || field;
  });
}
