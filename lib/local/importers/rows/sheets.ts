import type { RowRules } from "@/lib/core/benchmarks/mapping";
import { isObject, type Place, textOf } from "@/lib/core/bundle";
import type { Batch } from "./batches";
import { Cast, Doubt, quoted } from "./cast";
import type { Found } from "./find";
import { plainQuestion } from "./guide";
import { NAMES, OUTCOMES } from "./names";
import { castRoles } from "./roles";
import type { RowSource } from "./source";
import { AROUND, type Field, named, valueAt } from "./survey";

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

/** A row may hold several outcomes: under a name each, as with cutoffs, or in fields that start with a model's name. */
function variantsOf(fields: Field[]): Variant[] {
  const isAnswer = ({ leaf }: Field): boolean => OUTCOMES.has(leaf);
  const suffixed = fields.filter(({ path }) => path.length === 1 && /._prediction$/.test(path[0] ?? ""));
  if (suffixed.length && !fields.some((field) => isAnswer(field) && field.leaf !== "answer")) {
    const models = suffixed.map(({ name }) => name.replace(/_prediction$/, "")).sort((a, b) => b.length - a.length);
    const modelOf = ({ name }: Field): string | undefined => models.find((model) => name.startsWith(`${model}_`));
    return suffixed.map(modelOf).map((label) => ({
      label,
      isModel: true,
      fields: fields.flatMap((field) => {
        if (modelOf(field) !== label) return modelOf(field) ? [] : field;
        return { ...field, leaf: `*${field.name.slice(label?.length).replace(/[\W_]/g, "").toLowerCase()}` };
      }),
    }));
  }
  const outcomes = fields.filter(
    (field) => field.path.length > 2 && (isAnswer(field) || NAMES.verdict.includes(field.leaf)),
  );
  for (const { path, leaf } of outcomes) {
    const parent = path.slice(0, -2).join(".");
    if (path.some((key) => key === AROUND) || /judg|vote/i.test(parent)) continue;
    const twins = outcomes.filter((other) => other.leaf === leaf && other.path.slice(0, -2).join(".") === parent);
    if (twins.length < 2 && !/cutoff/.test(parent)) continue;
    const labelOf = (field: Field): string | undefined =>
      field.name.startsWith(`${parent}.`) ? field.path[path.length - 2] : undefined;
    return twins
      .map(labelOf)
      .map((label) => ({ label, fields: fields.filter((field) => (labelOf(field) ?? label) === label) }));
  }
  return [{ fields }];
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
      if (["answer", "verdict", "reward"].every((role) => cast.value(row, role as "answer") === undefined)) continue;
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
