import { AROUND, NO_FIELD, type Notice, type Reading } from "@/lib/core/bundle";
import type { UploadFile } from "@/lib/local/files";
import { type Cast, quoted } from "./cast";
import * as is from "./evidence";
import { HINTS } from "./names";
import type { Field } from "./survey";

/** Whether someone might have expected a field with no role to be the answer, the verdict or what was retrieved. */
function isLikely(field: Field, cast: Cast): unknown {
  const { leaf, name, values } = field;
  if (/query|time|id$|idx|index/.test(leaf)) return false;
  if (HINTS.retrieved.test(leaf)) return is.items(field, cast);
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

export const questionsOf = ({ doubts }: Cast): Notice[] =>
  doubts.map(({ role, fields, reason }) => ({
    code: "unclear-field",
    severity: "warning",
    message: `Is ${quoted(fields)} ${role === "verdict" ? "a judge's" : "the"} ${role}? ${reason}, so no ${role} was read.`,
    remedy: `Say which field it is, or "${NO_FIELD}": in the run's Settings, or with --${role}-column.`,
  }));
