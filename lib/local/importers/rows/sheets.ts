import type { RowRules } from "@/lib/core/benchmarks/mapping";
import { AROUND, isObject, type Place, textOf } from "@/lib/core/bundle";
import type { Batch } from "./batches";
import { Cast, Doubt, quoted } from "./cast";
import type { Found } from "./find";
import { plainQuestion } from "./guide";
import { HINTS, NAMES, OUTCOMES, plainName } from "./names";
import { castRoles } from "./roles";
import type { RowSource } from "./source";
import { type Field, isOnTop, named, shareOf, valueAt } from "./survey";

/** The rows of one system in a batch. `label` tells it from the batch's other systems. */
export type Sheet = Batch & {
  cast: Cast;
  label?: string;
  isModel?: boolean;
  hasRivals?: boolean;
  keeps?: (row: Found) => boolean;
  /** The last of a table's rows that sum it up, once it has been read. */
  totalRow?: { label: string; value: number; place: Place };
};

const MOST_SYSTEMS = 100;

type Variant = { label?: string; isModel?: boolean; fields: Field[] };

/** The same fields for each of several systems. `partOf` gives a field's system, and the name that it has for that one. */
function split(fields: Field[], labels: unknown[], partOf: (field: Field) => [string?, string?]): Variant[] {
  return [...new Set(labels)].map((label) => ({
    label: String(label),
    fields: fields.flatMap((field) => {
      const [own = label, leaf = field.leaf] = partOf(field);
      return own === label ? { ...field, leaf } : [];
    }),
  }));
}

const isAnswer = ({ leaf }: Field): boolean => OUTCOMES.has(leaf);
const isOutcome = (field: Field): boolean => isAnswer(field) || NAMES.verdict.includes(field.leaf);
const asModels = (variants: Variant[]): Variant[] => variants.map((variant) => ({ ...variant, isModel: true }));

/** `MODEL_prediction` and `MODEL_f1`. */
function byPrefix(fields: Field[]): Variant[] {
  const models = fields.filter(isOnTop).flatMap(({ name }) => /^(.+)_prediction$/.exec(name)?.[1] ?? []);
  const longestFirst = models.toSorted((a, b) => b.length - a.length);
  return split(fields, models, ({ name }) => {
    const model = longestFirst.find((one) => name.startsWith(`${one}_`));
    return model ? [model, `*${plainName(name.slice(model.length))}`] : [];
  });
}

/** `responses.MODEL` and `scores.MODEL`. */
function byMember(fields: Field[]): Variant[] {
  const singular = ({ path }: Field): string => plainName(path[0] ?? "").replace(/s$/, "");
  const members = fields.filter(
    (field) => field.path.length === 2 && /^(responses|predictions|outputs)$/i.test(field.path[0] ?? ""),
  );
  const isSystems = (field: Field): boolean =>
    !isAnswer(field) && shareOf(field, (value) => typeof value === "string") > 0.5;
  const models = members.length > 1 && members.every(isSystems) ? members.map(({ path }) => path[1]) : [];
  return split(fields, models, (field) =>
    field.path.length === 2 && models.includes(field.path[1]) ? [field.path[1], singular(field)] : [],
  );
}

/** `cutoff_results.top_10.answer`. With no outcome at all, what was retrieved tells. */
function byObject(fields: Field[], isUnanswered: boolean): Variant[] {
  const onlyRetrieved = isUnanswered && !fields.some(({ leaf }) => NAMES.verdict.includes(leaf));
  const tells = ({ leaf }: Field): boolean => onlyRetrieved && HINTS.retrieved.test(leaf) && leaf.endsWith("ids");
  const outcomes = fields.filter(
    (field) => field.path.length > 2 && field.path[0] !== AROUND && (isOutcome(field) || tells(field)),
  );
  const parentOf = ({ path }: Field): string => path.slice(0, -2).join(".");
  for (const outcome of outcomes) {
    const parent = parentOf(outcome);
    const twins = outcomes.filter((other) => other.leaf === outcome.leaf && parentOf(other) === parent);
    if (/judg|vote/i.test(parent) || (twins.length < 2 && !/cutoff/.test(parent))) continue;
    const labelOf = ({ name, path }: Field): [string?] =>
      name.startsWith(`${parent}.`) ? [path[outcome.path.length - 2]] : [];
    return split(fields, twins.flatMap(labelOf), labelOf);
  }
  return [];
}

/** A row may hold the outcomes of several systems. */
function variantsOf(fields: Field[]): Variant[] {
  const isUnanswered = !fields.some((field) => isAnswer(field) && field.leaf !== "answer");
  const ways = [
    ...(isUnanswered ? [byPrefix(fields), byMember(fields)].map(asModels) : []),
    byObject(fields, isUnanswered),
  ];
  return ways.find(({ length }) => length) ?? [{ fields }];
}

export async function sheetsOf(batch: Batch, rules: RowRules | null, source: RowSource): Promise<Sheet[]> {
  const sheets: Sheet[] = [];
  for (const { fields, ...variant } of variantsOf(batch.survey.fields)) {
    const cast = new Cast(fields, batch.survey.sample, source.guide, rules);
    castRoles(cast);
    const sheet = { ...batch, ...variant, cast };
    if (cast.lacks("system")) await castSystem(sheet, source);
    const systems = [...(cast.of("system")[0]?.values.keys() ?? [])].filter((value) => value !== "");
    if (systems.length > MOST_SYSTEMS)
      throw new Doubt("system", `${quoted(cast.of("system"))} names more than ${MOST_SYSTEMS} systems.`, true);
    if (systems.length === 0) sheets.push(sheet);
    for (const value of systems) {
      const label = [variant.label, textOf(value)].filter(Boolean).join(" ");
      // A row that names no system stays with the first, so that it is not lost.
      const keeps = (row: Found): boolean =>
        (systems.find((one) => one === cast.value(row, "system")) ?? systems[0]) === value;
      sheets.push({ ...sheet, label, isModel: true, keeps });
    }
  }
  return sheets.map((sheet) => ({ ...sheet, hasRivals: sheets.length > 1 }));
}

export async function* rowsOf({ files, list, keeps }: Sheet, source: RowSource): AsyncGenerator<Found[]> {
  for (const file of files)
    for await (const rows of source.rows(file)) yield rows.filter((row) => row.list === list && (!keeps || keeps(row)));
}

/** Where most tasks come more than once, looks for the field that tells the repeats apart. */
async function castSystem(sheet: Sheet, source: RowSource): Promise<void> {
  const { cast } = sheet;
  const [identity] = [...cast.of("task"), ...cast.of("question")];
  const counts = [...(identity?.values.values() ?? [])];
  if (!identity || cast.rules?.set?.task || counts.filter((count) => count > 1).length * 2 <= counts.length) return;
  const isFew = ({ values, samples }: Field): boolean =>
    values.size > 1 && values.size <= MOST_SYSTEMS && !samples.some(isObject);
  const around = cast.fields.filter(({ path }) => path[0] === AROUND);
  const candidates = [...cast.free(), ...around].filter(isFew).slice(0, 20);
  if (candidates.length === 0) return;

  const seen = new Map([undefined, ...candidates].map((field) => [field, new Set<string>()]));
  let rows = 0;
  for await (const found of rowsOf(sheet, source)) {
    for (const row of found) {
      if ((cast.value(row, "answer") ?? cast.value(row, "verdict") ?? cast.value(row, "reward")) === undefined)
        continue;
      rows++;
      const task = [plainQuestion(textOf(valueAt(row, identity))), cast.value(row, "trial"), cast.value(row, "track")];
      for (const [field, tasks] of seen) tasks.add(textOf([task, field && valueAt(row, field)]));
    }
  }
  const tasks = seen.get(undefined)?.size ?? 0;
  if (rows < 1.5 * tasks) return;
  // A system answers most of the tasks. A field with more values than that, such as a time, only happens to differ.
  const sizeOf = (field: Field): number => seen.get(field)?.size ?? 0;
  const possible = candidates.filter((field) => field.values.size <= (2 * rows) / tasks);
  // A key may ask a question twice, so even the right field leaves a few repeats.
  const best = Math.max(0.8 * rows, ...possible.map(sizeOf));
  const splitting = possible.filter((field) => sizeOf(field) >= best);
  const [byName] = named(splitting, NAMES.system);
  // Ids of the upload's own may start again in each conversation, so they alone do not prove that a task is repeated.
  const isCertain = cast.guide.key !== null || !cast.has("task");
  const labels = splitting.filter(({ values }) => [...values.keys()].every((value) => typeof value === "string"));
  const [byValues] = isCertain ? [...named(labels, ["(list)"]), ...(labels.length === 1 ? labels : [])] : [];
  if (byName) cast.take("system", [byName]);
  else if (byValues) cast.take("system", [byValues], "values");
  else if (splitting.length)
    throw new Doubt(
      "system",
      `most tasks come more than once, and ${quoted(splitting)} may tell several systems apart.`,
      true,
    );
}
