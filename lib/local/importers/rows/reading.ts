import { AROUND, type Reading } from "@/lib/core/bundle";
import type { UploadFile } from "@/lib/local/files";
import { possibleAnswers } from "./answer-role";
import type { Cast } from "./cast";
import { HINTS, NAMES } from "./names";
import { type Field, shareOf } from "./survey";
import { readsAsVerdict } from "./verdict-role";

/** The fields with no role that someone might have expected to be the answer, the verdict or what was retrieved. */
function likelyFields(cast: Cast): Field[] {
  const others = cast.free().filter((field) => {
    if (HINTS.retrieved.test(field.leaf))
      return shareOf(field, (value) => typeof value === "string" || Array.isArray(value));
    if (NAMES.verdict.includes(field.leaf) && field.sum > field.count) return true;
    const isOwnRule = HINTS.rule.test(field.name.toLowerCase()) && field.leaf !== "success";
    return readsAsVerdict(field) && !isOwnRule && !/id$|idx|index/.test(field.leaf) && field.values.size > 1;
  });
  return [...possibleAnswers(cast), ...others.filter(({ leaf }) => !/query|time/.test(leaf))];
}

export function readingOf(sheets: { cast: Cast }[], files: UploadFile[]): Reading {
  const casts = sheets.map(({ cast }) => cast);
  const roles = casts.flatMap((cast) =>
    [...cast.roles].flatMap(([role, { fields, by }]) => fields.map(({ name }) => ({ role, field: name, by }))),
  );
  const names = (fields: Field[], most: number): string[] =>
    [...new Set(fields.map(({ name }) => name))].slice(0, most);
  return {
    files: files.map(({ path }) => path),
    roles: [...new Map(roles.map((role) => [`${role.role} ${role.field}`, role])).values()],
    unusedFields: names(casts.flatMap(likelyFields), 50),
    unusedFiles: [],
    fields: names(
      casts.flatMap(({ fields }) => fields.filter(({ name, count }) => name !== AROUND && count)),
      200,
    ),
  };
}
