import type { RowRules } from "@/lib/core/benchmarks/mapping";
import { AROUND, isObject, type Place, textOf } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import type { Batch } from "./batches";
import { Cast, Doubt, quoted } from "./cast";
import type { Found } from "./find";
import { plainQuestion } from "./guide";
import { NAMES, OUTCOMES, plainName } from "./names";
import { castRoles } from "./roles";
import { type Field, isOnTop, mostly, named, valueAt } from "./survey";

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

const isAnswer = ({ leaf }: Field): boolean => OUTCOMES.has(leaf);
const isVerdict = ({ leaf }: Field): boolean => NAMES.verdict.includes(leaf);

/** The models of `MODEL_prediction`, or of `responses.MODEL`. */
function modelsIn(fields: Field[]): string[] {
  if (fields.some((field) => isAnswer(field) && field.leaf !== "answer")) return [];
  const matching = (some: Field[], name: RegExp): string[] => some.flatMap((field) => name.exec(field.name)?.[1] ?? []);
  const texts = fields.filter((field) => !isAnswer(field) && mostly(field, (value) => typeof value === "string"));
  const members = matching(texts, /^(?:responses|predictions|outputs)\.(.+)$/i);
  return members.length > 1 ? members : matching(fields.filter(isOnTop), /^(.+)_prediction$/);
}

/** The labels of `cutoff_results.LABEL.answer`. With no outcome at all, what was retrieved tells. */
function labelsIn(fields: Field[]): string[] {
  const isOutcome = (field: Field): boolean => isAnswer(field) || isVerdict(field);
  const onlyRetrieved = !fields.some((field) => isOutcome(field) && field.leaf !== "answer");
  const tells = (field: Field): boolean => isOutcome(field) || (onlyRetrieved && /retriev.*ids$/.test(field.leaf));
  const outcomes = fields.filter((field) => field.path.length > 2 && field.path[0] !== AROUND && tells(field));
  const groups = groupBy(outcomes, ({ path, leaf }) => [...path.slice(0, -2), leaf].join("."));
  const isSeveral = ([name, twins]: [string, Field[]]): boolean =>
    !/(judg|vote).*\./i.test(name) && (twins.length > 1 || /cutoff/.test(name));
  return [...groups].find(isSeveral)?.[1].flatMap(({ path }) => path.at(-2) ?? []) ?? [];
}

/** The fields that all of a row's systems share, and those of one, named as if it were alone. */
function fieldsOf(label: string, labels: string[], fields: Field[]): Field[] {
  const longestFirst = labels.toSorted((a, b) => b.length - a.length);
  return fields.flatMap((field) => {
    const { name, path } = field;
    const owner = longestFirst.find((one) => path.includes(one, 1) || name.startsWith(`${one}_`));
    if (owner !== label) return owner ? [] : field;
    if (path.at(-1) === label) return { ...field, leaf: plainName(path.at(-2) ?? "").replace(/s$/, "") };
    return path.includes(label) ? field : { ...field, leaf: `*${plainName(name.slice(label.length))}` };
  });
}

/** A row may hold the outcomes of several systems, and a field may say which system's each row is. */
export async function sheetsOf(batch: Batch, rules: RowRules | null): Promise<Sheet[]> {
  const { fields, sample } = batch.survey;
  const models = modelsIn(fields);
  const labels = [...new Set(models.length ? models : labelsIn(fields))];
  const sheets: Sheet[] = [];
  for (const label of labels.length ? labels : [undefined]) {
    const cast = new Cast(label ? fieldsOf(label, labels, fields) : fields, sample, batch.source.guide, rules);
    castRoles(cast);
    const sheet = { ...batch, label, isModel: models.length > 0, cast };
    if (!cast.roles.has("system")) await castSystem(sheet);
    const systems = [...(cast.of("system")[0]?.values.keys() ?? [])].filter((value) => value !== "");
    if (systems.length > MOST_SYSTEMS)
      throw new Doubt("system", `${quoted(cast.of("system"))} names more than ${MOST_SYSTEMS} systems.`, true);
    if (systems.length === 0) sheets.push(sheet);
    for (const value of systems) {
      // A row that names no system stays with the first, so that it is not lost.
      const keeps = (row: Found): boolean =>
        (systems.find((one) => one === cast.value(row, "system")) ?? systems[0]) === value;
      sheets.push({ ...sheet, label: [label, textOf(value)].filter(Boolean).join(" "), isModel: true, keeps });
    }
  }
  return sheets.map((sheet) => ({ ...sheet, hasRivals: sheets.length > 1 }));
}

export async function* rowsOf({ files, list, keeps, source }: Sheet): AsyncGenerator<Found[]> {
  for (const file of files)
    for await (const rows of source.rows(file)) yield rows.filter((row) => row.list === list && (!keeps || keeps(row)));
}

/** Where most tasks come more than once, looks for the field that tells the repeats apart. */
async function castSystem(sheet: Sheet): Promise<void> {
  const { cast } = sheet;
  const [identity] = [...cast.of("task"), ...cast.of("question")];
  if (!identity || cast.rules?.set?.task || !mostly(identity, (id) => identity.values.get(id as string) !== 1)) return;
  const isFew = ({ values, samples }: Field): boolean =>
    values.size > 1 && values.size <= MOST_SYSTEMS && !samples.some(isObject);
  const candidates = [...cast.free, ...cast.around].filter(isFew).slice(0, 20);
  const seen = new Map([undefined, ...candidates].map((field) => [field, new Set<string>()]));
  let rows = 0;
  for await (const found of candidates.length ? rowsOf(sheet) : []) {
    for (const row of found) {
      if ((cast.value(row, "answer") ?? cast.value(row, "verdict") ?? cast.value(row, "reward")) === undefined)
        continue;
      rows++;
      const task = [plainQuestion(textOf(valueAt(row, identity))), cast.value(row, "trial"), cast.value(row, "track")];
      for (const [field, tasks] of seen) tasks.add(textOf([task, field && valueAt(row, field)]));
    }
  }
  const sizeOf = (field?: Field): number => seen.get(field)?.size ?? 0;
  // A system answers most of the tasks. A field with more values than that, such as a time, only happens to differ.
  const possible = candidates.filter((field) => field.values.size <= (2 * rows) / sizeOf());
  // A key may ask a question twice, so even the right field leaves a few repeats.
  const best = Math.max(0.8 * rows, ...possible.map(sizeOf));
  const splitting = possible.filter((field) => sizeOf(field) >= best);
  if (rows < 1.5 * sizeOf() || splitting.length === 0) return;
  const [byName] = named(splitting, NAMES.system);
  // Ids of the upload's own may start again in each conversation, so they alone do not prove that a task is repeated.
  const isCertain = cast.guide.key !== null || !cast.has("task");
  const labels = splitting.filter((field) => isCertain && mostly(field, (value) => typeof value === "string"));
  const field = byName ?? (labels.length === 1 ? labels : named(labels, ["(list)"]))[0];
  const problem = `most tasks come more than once, and ${quoted(splitting)} may tell several systems apart.`;
  if (!field) throw new Doubt("system", problem, true);
  cast.give("system", [field], byName ? "name" : "values");
}
