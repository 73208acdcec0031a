import { AROUND, isObject, type Role, textOf } from "@/lib/core/bundle";
import type { Fields } from "@/lib/local/files";
import { castAnswerAndGold } from "./answer-role";
import { type Cast, Doubt, quoted, whichAnswer } from "./cast";
import { ERROR_WORD, nestedIn } from "./cells";
import { mapper } from "./mapped";
import { CONVERSATIONS, HINTS, NAMES, USAGE } from "./names";
import { type Field, isOnTop, named, shareOf } from "./survey";
import { castVerdict } from "./verdict-role";

/** A plain table may set these. Elsewhere the key or the mapping does, and harnesses mean other things by the names. */
const TABLE_ONLY: Role[] = ["track", "ability", "episode", "step", "cluster", "grader", "trial"];

/** Works out each field's role: by what was declared, then the mapping, then names and values together. */
export function castRoles(cast: Cast): void {
  castIdentity(cast);
  if (cast.rules) {
    // A harness's `attempt` counts its retries of a failed call, and is no trial.
    const isWhole = (value: unknown): boolean => /^\d+$/.test(textOf(value));
    cast.takeFirst(
      "trial",
      cast.usual("trial").filter((field) => field.name === "trial" && shareOf(field, isWhole)),
    );
    cast.take("episode", named(cast.fields, CONVERSATIONS));
  } else for (const role of TABLE_ONLY) cast.takeFirst(role, cast.plainly(role));
  for (const role of USAGE)
    cast.takeFirst(
      role,
      cast.plainly(role).filter(({ name }) => !/judg|eval/i.test(name)),
    );
  const saysError = (field: Field): number => shareOf(field, (value) => ERROR_WORD.test(textOf(value)));
  cast.take("error", [...cast.plainly("error"), ...named(cast.free(), ["status"]).filter(isOnTop).filter(saysError)]);
  castRetrieved(cast);
  const possible = castAnswerAndGold(cast);
  castVerdict(cast);
  // Verdicts alone can be scored, so with them a doubt about the answers need not stop the reading.
  if (possible.length && !cast.has("verdict")) throw whichAnswer(possible);
  if (possible.length)
    cast.ask("answer", `Is the system's answer in ${quoted(possible)}? No name tells, so no answer was read.`);
  // Beside answers that can be graded, `success` says only that the call ended.
  const isGraded = cast.has("answer") && (cast.has("gold") || cast.guide.key?.tasks[0]?.gold !== undefined);
  if (!cast.rules)
    cast.takeFirst(
      "reward",
      cast.plainly("reward").filter(({ leaf }) => leaf === "reward" || !isGraded),
    );

  if (!cast.has("task", "question") && !cast.rules?.set?.task)
    throw new Doubt("task", "no field is plainly the task's id or its question.");
  if (!cast.has("answer", "verdict", "reward") && !hasOtherFigures(cast))
    throw new Doubt("answer", "no field is plainly the answer or the verdict.");
}

function hasOtherFigures(cast: Cast): boolean {
  if (!cast.rules) return Boolean(cast.find("checks") ?? cast.find("measures"));
  const [map, own] = [mapper(cast, []), {} as Fields];
  for (const row of cast.sample) map(row, own);
  return cast.has("retrieved", "retrievedIds") || own.measures !== undefined;
}

const LOOKED_UP = 100;

/** The field whose values the key knows best, if it knows enough of them. The earlier wins among equals. */
function mostInKey(fields: Field[], isKnown: (value: unknown) => unknown, least: number): Field[] {
  const shares = fields.map((field) => ({ field, share: shareOf(field, isKnown, LOOKED_UP) }));
  const [best] = shares.filter(({ share }) => share >= least).sort((a, b) => b.share - a.share);
  return best ? [best.field] : [];
}

function castIdentity(cast: Cast): void {
  const { guide } = cast;
  const isText = (field: Field): boolean => shareOf(field, (value) => typeof value !== "object") > 0.5;
  const [questions, ids] = [cast.plainly("question").filter(isText), cast.plainly("task").filter(isText)];
  const listedBy = cast.fields.filter(({ name }) => name === `${AROUND}.(name)`);
  if (guide.key) {
    const isId = (value: unknown): number => guide.withId(value).length;
    const isQuestion = (value: unknown): number => guide.withQuestion(value).length;
    // Any count or category could pass for ids that are small numbers.
    const isLongId = (value: unknown): unknown => isId(value) && !/^\d{1,4}$/.test(textOf(value));
    cast.take("task", mostInKey(ids, isId, 0.5));
    if (cast.lacks("task")) cast.take("task", mostInKey([...cast.free(), ...listedBy], isLongId, 0.5), "values");
    if (!cast.has("task")) {
      cast.take("question", mostInKey(questions, isQuestion, 0.2));
      if (cast.lacks("question")) cast.take("question", mostInKey(cast.free(), isQuestion, 0.2), "values");
      // The harness's own ids mean nothing to the key, so the questions place the rows.
      if (cast.roles.get("question")?.by !== "declared" && cast.has("question")) return;
      if (mostInKey(cast.of("question"), isQuestion, 0.2).length) return;
      const isAlias = (value: unknown): unknown => !isId(value) && guide.withAlias(value).length;
      cast.take("task", mostInKey(cast.free(), isAlias, 0.5), "mapping");
    }
  }
  // A `prompt` or an `input` in a harness's log holds the whole history too.
  cast.takeFirst(
    "question",
    questions.filter(({ leaf }) => !cast.rules || !/prompt|input/.test(leaf)),
  );
  cast.takeFirst("task", ids);
  if (!cast.has("question") && !cast.rules?.set?.task)
    cast.takeFirst("task", [...named(cast.free(), ["question_id", "id"]), ...listedBy]);
}

const isProse = (value: unknown): boolean =>
  Array.isArray(value) ? value.some((item) => isObject(item) || isProse(item)) : /\S\s+\S/.test(textOf(value));

function castRetrieved(cast: Cast): void {
  const holdsItems = (field: Field): boolean =>
    shareOf(field, (value) => typeof value === "string" || Array.isArray(value)) > 0.5 ||
    field.values.size + field.samples.length === 0;
  if (!cast.rules) cast.takeFirst("retrieved", named(cast.free(), ["retrieved", "context"]).filter(isOnTop));
  cast.take("retrievedIds", cast.usual("retrievedIds").filter(holdsItems));
  cast.take(
    "retrieved",
    cast.usual("retrieved").filter((field) => field.count && holdsItems(field)),
  );
  const hinted = cast.free().filter(({ leaf, path }) => HINTS.retrieved.test(leaf) && path.length < 4);
  const isIds = (value: unknown): boolean => Array.isArray(nestedIn(value)) && !isProse(nestedIn(value));
  const ids = hinted.filter((field) => /ids$/.test(field.leaf) && shareOf(field, isIds) > 0.5);
  cast.takeFirst("retrievedIds", ids, "values");
  const texts = hinted
    .filter(({ leaf }) => !HINTS.aside.test(leaf.replace("retrieval", "")) && !NAMES.retrieved.includes(leaf))
    .filter((field) => holdsItems(field) && shareOf(field, isProse) > 0.5);
  cast.take("retrieved", texts, "values");
}
