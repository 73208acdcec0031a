import { AROUND, type Place } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import { type Batch, rulesFor } from "./batches";
import { Cast } from "./cast";
import type { Found } from "./find";
import { HINTS, NAMES, OUTCOMES, plainName } from "./names";
import { castRoles } from "./roles";
import { type Field, isOnTop, mostly, Survey } from "./survey";
import { systemsIn } from "./systems";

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

const isAnswer = ({ leaf }: Field): boolean => OUTCOMES.has(leaf);
const isVerdict = ({ leaf }: Field): boolean => NAMES.verdict.includes(leaf);

/** The models of `responses.MODEL`, of `MODEL_answer` beside `MODEL_correct`, or of `MODEL_prediction`. */
function modelsIn(fields: Field[]): string[] {
  if (fields.some((field) => isAnswer(field) && field.leaf !== "answer")) return [];
  const matching = (some: Field[], name: RegExp): string[] => some.flatMap((field) => name.exec(field.name)?.[1] ?? []);
  const texts = fields.filter((field) => !isAnswer(field) && mostly(field, (value) => typeof value === "string"));
  const members = matching(texts, /^(?:responses|predictions|outputs)\.(.+)$/i);
  const onTop = fields.filter(isOnTop);
  const judged = matching(onTop, /^(.+?)_(?:is_)?(?:correct|verdict|judge\w*)$/);
  const paired = matching(onTop, /^(.+)_(?:answer|response|output|pred)$/).filter(
    (model) => judged.includes(model) && !HINTS.aside.test(model),
  );
  return [members, paired].find(({ length }) => length > 1) ?? matching(onTop, /^(.+)_prediction$/);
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
export async function sheetsOf(batch: Batch): Promise<Sheet[]> {
  const { fields, sample } = batch.survey;
  const models = modelsIn(fields);
  const labels = [...new Set(models.length ? models : labelsIn(fields))];
  const sheets: Sheet[] = [];
  for (const label of labels.length ? labels : [undefined]) {
    const cast = new Cast(
      label ? fieldsOf(label, labels, fields) : fields,
      sample,
      batch.source.guide,
      rulesFor(batch),
    );
    castRoles(cast);
    const sheet = { ...batch, label, isModel: models.length > 0, cast };
    const systems = await systemsIn(cast, () => rowsOf(sheet));
    if (systems.length === 0) sheets.push(sheet);
    for (const { name, keeps } of systems)
      sheets.push({ ...sheet, label: [label, name].filter(Boolean).join(" "), isModel: true, keeps });
  }
  return sheets.map((sheet) => ({ ...sheet, hasRivals: sheets.length > 1 }));
}

/** The sheet's fields as they are in its own rows. Those of its cast also count the rows of the file's other systems. */
export async function ownFields(sheet: Sheet): Promise<Field[]> {
  if (!sheet.keeps) return sheet.cast.fields;
  const survey = new Survey();
  for await (const rows of rowsOf(sheet)) for (const row of rows) survey.add(row);
  return survey.fields;
}

export async function* rowsOf({ files, list, keeps, source }: Sheet): AsyncGenerator<Found[]> {
  for (const file of files)
    for await (const rows of source.rows(file)) yield rows.filter((row) => row.list === list && (!keeps || keeps(row)));
}
