import { DECLARED_ROLES, NO_FIELD, type Role } from "@/lib/core/bundle";
import type { Fields } from "@/lib/local/files";
import { type Cast, Doubt, quoted } from "./cast";
import { CLUES, type Clue } from "./clues";
import { mapper } from "./mapped";
import { NAMES } from "./names";
import { type Field, isPartOf, named } from "./survey";

/** Works out each field's role: by what was declared, then the mapping, then the clues. */
export function castRoles(cast: Cast): void {
  const { fields, guide, rules } = cast;
  for (const [role, flag] of DECLARED_ROLES) {
    const name = guide.declared[flag];
    if (name === undefined) continue;
    const exact = fields.filter((field) => field.name === name);
    const others = name.toLowerCase() === NO_FIELD ? [] : named(fields, [name]);
    cast.give(role, [...exact, ...others].slice(0, 1), "declared");
  }
  for (const [role, names] of Object.entries(rules.fields ?? {}) as [Role, string[]][]) {
    const own = named(cast.free, names);
    const found = own.length ? own : named(cast.around, names);
    if (found.length && !cast.roles.has(role)) cast.give(role, found, "mapping");
  }
  for (const clue of CLUES) follow(clue, cast);

  // Verdicts alone can be scored, so with them a doubt about the answers need not stop the reading.
  const unclear = cast.doubts.find(({ role }) => role === "answer");
  if (unclear && !cast.has("verdict"))
    throw new Doubt("answer", `the system's answer could be in ${quoted(unclear.fields)}.`, true);
  if (!cast.has("task", "question") && !rules.set?.task)
    throw new Doubt("task", "no field is plainly the task's id or its question.");
  if (!cast.has("answer", "verdict", "reward") && !hasOtherFigures(cast))
    throw new Doubt("answer", "no field is plainly the answer or the verdict.");
}

function follow(clue: Clue, cast: Cast): void {
  const { role, when, called, takes, doubt = "They differ" } = clue;
  const known = cast.roles.get(role);
  const mayAdd = takes === "more" && known?.fields.length && (known.by === "name" || known.by === "values");
  if ((known && !mayAdd) || (when && !when(cast))) return;
  const fields = candidatesOf(clue, cast);
  const [first] = fields;
  if (!first) return;
  const by = known?.by ?? (called instanceof RegExp ? "values" : "name");
  if (takes === "none" || (takes === "all that agree" && fields.some((other) => cast.differ(first, other)))) {
    cast.doubts.push({ role, fields, reason: doubt });
    cast.give(role, [], by);
  } else cast.give(role, takes ? [...cast.of(role), ...fields] : [first], by);
}

function candidatesOf({ role, called, around, score = () => true }: Clue, cast: Cast): Field[] {
  const pool = around ? [...cast.free, ...cast.around] : cast.free;
  const usual = cast.rules.fields?.[role] ? [] : NAMES[role];
  const fields = called instanceof RegExp ? pool.filter(({ leaf }) => called.test(leaf)) : named(pool, called ?? usual);
  const scores = fields.map((field) => Number(score(field, cast)));
  const top = Math.max(...scores);
  const best = fields.filter((_, at) => top > 0 && scores[at] === top);
  return best.filter((field) => !best.some((other) => isPartOf(field, other)));
}

function hasOtherFigures(cast: Cast): boolean {
  if (!cast.isLog) return Boolean(cast.find("checks") ?? cast.find("measures"));
  const [map, own] = [mapper(cast, []), {} as Fields];
  for (const row of cast.sample) map(row, own);
  return cast.has("retrieved", "retrievedIds") || own.measures !== undefined;
}
