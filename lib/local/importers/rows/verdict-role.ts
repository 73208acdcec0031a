import { isObject } from "@/lib/core/bundle";
import { sameGold } from "@/lib/core/scoring/gold";
import { goldOf, statesGold } from "./answer-role";
import { type Cast, quoted } from "./cast";
import { ERROR_WORD, JUDGES_WORD, NO_VALUE, verdictOf } from "./cells";
import { HINTS, NAMES } from "./names";
import { type Field, named, shareOf, valueAt } from "./survey";

const isBlank = (value: unknown): boolean =>
  typeof value === "string" && (NO_VALUE.test(value) || ERROR_WORD.test(value));

/** A field is judged over all rows, since a gold of "Yes" reads as a verdict, and so does a 1 among marks up to 5. */
export function readsAsVerdict(field: Field): boolean {
  const read = shareOf(field, (value) => verdictOf(value) !== undefined);
  const hasMarks = [...field.values.keys()].some((value) => Number(value) > 1);
  return read > 0 && read > (1 - shareOf(field, isBlank)) / 2 && !hasMarks;
}

const isBinary = (field: Field): boolean =>
  shareOf(field, (value) => typeof value === "object" || ![0, 1].includes(Number(verdictOf(value) ?? 0))) === 0;

/** Whether the field accepts the answers that are the gold word for word, as any verdict must. */
function acceptsExactAnswers(cast: Cast, field: Field): boolean {
  const verdicts = cast.sample.flatMap((row) => {
    const [gold, answer] = [goldOf(cast, row), cast.value(row, "answer")];
    const isExact = gold !== undefined && answer !== undefined && sameGold(gold, answer);
    return isExact ? (verdictOf(valueAt(row, field)) ?? []) : [];
  });
  return verdicts.filter(Boolean).length >= 0.9 * verdicts.length;
}

const acceptsOtherAnswers = (cast: Cast, field: Field): boolean =>
  cast.sample.some(
    (row) => Number(verdictOf(valueAt(row, field))) === 1 && !sameGold(goldOf(cast, row), cast.value(row, "answer")),
  );

/** Whether the field accepts only answers that hold the gold's very words, as a rule does and no judge would. */
function followsWording(cast: Cast, field: Field): boolean {
  const accepted = cast.sample.filter(
    (row) => verdictOf(valueAt(row, field)) && cast.value(row, "answer") !== undefined,
  );
  const literal = accepted.filter((row) => statesGold(goldOf(cast, row), cast.value(row, "answer")));
  return accepted.length >= 20 && literal.length >= 0.95 * accepted.length;
}

/** The role gets every field that is plainly a verdict. The first counts, and the others are compared with it. */
export function castVerdict(cast: Cast): void {
  if (!cast.lacks("verdict")) return;
  // A plain table's verdict may be a rubric, and one that cannot be read is an error of the table's.
  const isOurs = (field: Field): boolean => !cast.rules && field.name.toLowerCase() === "verdict";
  const byName = cast.usual("verdict").filter((field) => isOurs(field) || readsAsVerdict(field));
  const outermost = byName.filter(({ name }) => !byName.some((other) => name.startsWith(`${other.name}.`)));
  const isPartOfOne = (field: Field): boolean => outermost.some(({ name }) => `${field.name}.`.startsWith(`${name}.`));
  const others = cast
    .free()
    .filter((field) => !isPartOfOne(field) && !field.samples.some(isObject) && readsAsVerdict(field))
    .filter(({ path }) => !path.some((key) => HINTS.rule.test(key.toLowerCase()) || /retriev|search/i.test(key)))
    .filter(
      ({ path }) =>
        cast.rules || !/^(checks|conduct|measures|slices|metadata|unanswerable|reward)$/.test(path[0] ?? ""),
    );

  const byWords = others.filter((field) => shareOf(field, (value) => JUDGES_WORD.test(String(value))) > 0.5);
  const isJudges = (field: Field): boolean => field.path.some((key) => HINTS.verdict.test(key.toLowerCase()));
  const hinted = others.filter(
    (field) =>
      (HINTS.verdict.test(field.leaf) && !/time|sec|cost|cache|error|fail/.test(field.leaf)) ||
      (isJudges(field) && HINTS.maybeVerdict.test(field.leaf)),
  );
  // Where answers are graded against a gold, a bare `score` may be some other rule's, and must not replace that.
  const mayBeBare = cast.rules !== null || !cast.has("answer");
  const bare = others.filter((field) => HINTS.maybeVerdict.test(field.leaf) && !followsWording(cast, field));
  const sure = bare.filter((field) => mayBeBare && (isBinary(field) || !cast.has("answer")));
  const marks = named(cast.free(), NAMES.verdict).filter((field) => field.sum > field.count);
  if (marks.length && outermost.length + byWords.length === 0) {
    cast.ask("verdict", `Is ${quoted(marks)} a judge's verdict? It has marks above 1, so it was not used.`);
    return;
  }
  const all = [...new Set([...outermost, ...byWords, ...hinted, ...sure])];
  cast.take("verdict", all, outermost.length ? "name" : "values");
  if (all.length) return;

  const varies = (field: Field): boolean => new Set([...field.values.keys()].map(verdictOf)).size > 1;
  const possible = others.filter(
    (field) =>
      (bare.includes(field) || (isBinary(field) && varies(field) && !/id|idx|index|trial|absten/.test(field.leaf))) &&
      acceptsExactAnswers(cast, field) &&
      !followsWording(cast, field),
  );
  // A plain table is graded by its gold, so only a score that this would contradict is worth a question.
  const isDoubt = (field: Field): boolean =>
    cast.rules !== null || !cast.has("gold") || (bare.includes(field) && acceptsOtherAnswers(cast, field));
  if (possible.some(isDoubt))
    cast.ask(
      "verdict",
      `Is ${quoted(possible.filter(isDoubt))} a judge's verdict? Its name does not tell, so it was not used.`,
    );
}
