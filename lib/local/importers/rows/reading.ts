import { AROUND, NO_FIELD, type Notice, type Reading, textOf } from "@/lib/core/bundle";
import type { UploadFile } from "@/lib/local/files";
import { type Cast, quoted } from "./cast";
import * as is from "./evidence";
import { HINTS } from "./names";
import type { Field } from "./survey";

const PASSAGE_CHARS = 400;

/** Whether someone might have expected a field with no role to be the answer, the verdict or what was retrieved. */
function isLikely(field: Field, cast: Cast): unknown {
  const { leaf, name, values } = field;
  if (/query|time|(?<!ite)ms$|id$|idx|index/.test(leaf)) return false;
  if (HINTS.retrieved.test(leaf)) return is.items(field, cast);
  const isLong = field.samples.some((sample) => textOf(sample).length > PASSAGE_CHARS);
  if (isLong && cast.isLog && !cast.has("retrieved") && is.prose(field, cast)) return true;
  if (HINTS.answer.test(leaf) && is.unexplainedText(field, cast)) return true;
  return (leaf === "success" || !HINTS.rule.test(name.toLowerCase())) && values.size > 1 && is.verdict(field);
}

export function readingOf(casts: Cast[], files: UploadFile[]): Reading {
  const roles = casts.flatMap((cast) =>
    [...cast.roles].flatMap(([role, { fields, by }]) => fields.map(({ name }) => ({ role, field: name, by }))),
  );
  const names = (fieldsOf: (cast: Cast) => Field[]): string[] => [
    ...new Set(casts.flatMap(fieldsOf).map(({ name }) => name)),
  ];
  return {
    files: files.map(({ path }) => path),
    roles: [...new Map(roles.map((role) => [`${role.role} ${role.field}`, role])).values()],
    unusedFields: names((cast) => [
      ...cast.doubts.flatMap(({ fields }) => fields),
      ...cast.free.filter((field) => isLikely(field, cast)),
    ]).slice(0, 50),
    unusedFiles: [],
    fields: names(({ fields }) => fields.filter(({ name, count }) => name !== AROUND && count)).slice(0, 200),
  };
}

const leavesFree = ({ free }: Cast, fields: Field[]): boolean =>
  fields.every(({ name }) => free.some((field) => field.name === name));

/** A field that another of the run's files has beside a settled role, as a judged copy does, needs no question. */
export const questionsOf = ({ doubts }: Cast, casts: Cast[]): Notice[] =>
  doubts
    .filter(({ role, fields }) => !casts.some((other) => other.has(role) && leavesFree(other, fields)))
    .map(({ role, fields, reason }) => ({
      code: "unclear-field",
      severity: "warning",
      message: `Is ${quoted(fields)} ${role === "verdict" ? "a judge's" : "the"} ${role}? ${reason}, so no ${role} was read.`,
      remedy: `Say which field it is, or "${NO_FIELD}": in the run's Settings, or with --${role}-column.`,
    }));
