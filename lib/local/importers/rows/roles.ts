import { isObject, type Role, textOf } from "@/lib/core/bundle";
import { castAnswerAndGold } from "./answer-role";
import { type Cast, Doubt, quoted, whichAnswer } from "./cast";
import { ERROR_WORD, nestedIn } from "./cells";
import { CONVERSATIONS, HINTS, NAMES } from "./names";
import { AROUND, type Field, named, shareOf } from "./survey";
import { castVerdict } from "./verdict-role";

const USAGE: Role[] = ["inputTokens", "outputTokens", "costUsd", "seconds", "milliseconds"];
/** A plain table may set these. Elsewhere the key or the mapping does, and harnesses mean other things by the names. */
const TABLE_ONLY: Role[] = ["track", "ability", "episode", "step", "cluster", "grader"];

/** Works out each field's role: by what was declared, then the mapping, then names and values together. */
export function castRoles(cast: Cast): void {
  castIdentity(cast);
  const onTop = (role: Role): Field[] => cast.usual(role).filter(({ path }) => path.length === 1);
  for (const role of cast.rules ? [] : TABLE_ONLY) cast.take(role, onTop(role).slice(0, 1));
  const isWhole = (value: unknown): boolean => /^\d+$/.test(textOf(value));
  // A harness's `attempt` counts its retries of a failed call, and is no trial.
  const trials = onTop("trial").filter((field) => !cast.rules || (field.leaf === "trial" && shareOf(field, isWhole)));
  cast.take("trial", trials.slice(0, 1));
  if (cast.rules) cast.take("episode", named(cast.fields, CONVERSATIONS));
  for (const role of USAGE)
    cast.take(
      role,
      (cast.rules ? cast.usual(role).filter(({ name }) => !/judg|eval/i.test(name)) : onTop(role)).slice(0, 1),
    );
  const statuses = named(cast.free(), ["status"]).filter(
    (field) => field.path.length === 1 && shareOf(field, (value) => ERROR_WORD.test(textOf(value))),
  );
  cast.take("error", [...(cast.rules ? cast.usual("error") : onTop("error")), ...statuses]);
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
    cast.take(
      "reward",
      onTop("reward")
        .filter(({ leaf }) => leaf === "reward" || !isGraded)
        .slice(0, 1),
    );

  if (!cast.has("task") && !cast.has("question") && !cast.rules?.set?.task)
    throw new Doubt("task", "no field is plainly the task's id or its question.");
  const scored = (["answer", "verdict", "reward"] as const).some((role) => cast.has(role));
  const others = cast.rules
    ? cast.has("retrieved") ||
      cast.has("retrievedIds") ||
      Object.values(cast.rules.measures ?? {}).some((name) => cast.find(name))
    : cast.find("checks") || cast.find("measures");
  if (!scored && !others) throw new Doubt("answer", "no field is plainly the answer or the verdict.");
}

const LOOKED_UP = 100;

/** The field whose values the key knows best, if it knows enough of them. The earlier wins among equals. */
function mostInKey(fields: Field[], isKnown: (value: unknown) => boolean, least: number): Field[] {
  const shares = fields.map((field) => ({ field, share: shareOf(field, isKnown, LOOKED_UP) }));
  const [best] = shares.filter(({ share }) => share >= least).sort((a, b) => b.share - a.share);
  return best ? [best.field] : [];
}

function castIdentity(cast: Cast): void {
  const { guide } = cast;
  const isText = (field: Field): boolean => shareOf(field, (value) => typeof value !== "object") > 0.5;
  const questions = cast.usual("question").filter((field) => isText(field) && (cast.rules || field.path.length === 1));
  const ids = cast.usual("task").filter((field) => isText(field) && (cast.rules || field.path.length === 1));
  const listedBy = cast.fields.filter(({ name }) => name === `${AROUND}.(name)`);
  if (guide.key) {
    const isId = (value: unknown): boolean => guide.withId(value).length > 0;
    cast.take("task", mostInKey(ids, isId, 0.5));
    // Any count or category could pass for ids that are small numbers.
    const isLongId = (value: unknown): boolean => isId(value) && !/^\d{1,4}$/.test(textOf(value));
    if (cast.lacks("task")) cast.take("task", mostInKey([...cast.free(), ...listedBy], isLongId, 0.5), "values");
    if (!cast.has("task")) {
      const isQuestion = (value: unknown): boolean => guide.withQuestion(value).length > 0;
      cast.take("question", mostInKey(questions, isQuestion, 0.2));
      if (cast.lacks("question")) cast.take("question", mostInKey(cast.free(), isQuestion, 0.2), "values");
      // The harness's own ids mean nothing to the key, so the questions place the rows.
      if (cast.roles.get("question")?.by !== "declared" && cast.has("question")) return;
      if (mostInKey(cast.of("question"), isQuestion, 0.2).length) return;
      cast.take(
        "task",
        mostInKey(
          cast.free(),
          (value) => typeof value === "string" && guide.withAlias(value).length > 0 && !isId(value),
          0.5,
        ),
        "mapping",
      );
    }
  }
  // A `prompt` or an `input` in a harness's log holds the whole history too.
  cast.take("question", questions.filter(({ leaf }) => !cast.rules || !/prompt|input/.test(leaf)).slice(0, 1));
  cast.take("task", ids.slice(0, 1));
  if (!cast.has("question") && !cast.rules?.set?.task)
    cast.take("task", [...named(cast.free(), ["question_id", "id"]), ...listedBy].slice(0, 1));
}

const isProse = (value: unknown): boolean =>
  Array.isArray(value) ? value.some((item) => isObject(item) || isProse(item)) : /\S\s+\S/.test(textOf(value));

function castRetrieved(cast: Cast): void {
  const holdsItems = (field: Field): boolean =>
    shareOf(field, (value) => typeof value === "string" || Array.isArray(value)) > 0.5 ||
    field.values.size + field.samples.length === 0;
  if (!cast.rules) {
    const own = named(cast.free(), ["retrieved", "context"]).filter(({ path }) => path.length === 1);
    cast.take("retrieved", own.slice(0, 1));
  }
  cast.take("retrievedIds", cast.usual("retrievedIds").filter(holdsItems));
  cast.take(
    "retrieved",
    cast.usual("retrieved").filter((field) => field.count && holdsItems(field)),
  );
  const hinted = cast.free().filter(({ leaf, path }) => HINTS.retrieved.test(leaf) && path.length < 4);
  const isIds = (value: unknown): boolean => Array.isArray(nestedIn(value)) && !isProse(nestedIn(value));
  const ids = hinted.filter((field) => /ids$/.test(field.leaf) && shareOf(field, isIds) > 0.5);
  cast.take("retrievedIds", ids.slice(0, 1), "values");
  const texts = hinted.filter(
    (field) => !HINTS.aside.test(field.leaf.replace("retrieval", "")) && !NAMES.retrieved.includes(field.leaf),
  );
  cast.take(
    "retrieved",
    texts.filter((field) => holdsItems(field) && shareOf(field, isProse) > 0.5),
    "values",
  );
}
