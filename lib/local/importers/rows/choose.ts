import { DECLARED_ROLES, NO_FIELD, textOf, UnclearColumns } from "@/lib/core/bundle";
import type { Batch, Surveyed } from "./batches";
import { Doubt } from "./cast";
import { learnOwnIds } from "./own-ids";
import { type Sheet, sheetsOf } from "./sheets";
import { isPartOf, named, shareOf, valueAt } from "./survey";

const ROWS_SHOWN = 5;
const CELL_CHARS_SHOWN = 120;

function question({ files, survey }: Batch, { role, message }: Doubt): UnclearColumns {
  const fields = survey.fields.filter((field) => !survey.fields.some((other) => isPartOf(other, field))).slice(0, 200);
  const columns = fields.map(({ name }) => name);
  const rows = survey.sample
    .slice(0, ROWS_SHOWN)
    .map((row) => fields.map((field) => textOf(valueAt(row, field)).slice(0, CELL_CHARS_SHOWN)));
  const problem = `${message} Its fields are ${columns.slice(0, 20).join(", ")}.`;
  return new UnclearColumns({ file: files[0]?.path ?? null }, problem, { columns, rows, problem: message }, role);
}

function requireDeclaredFields({ batches, source }: Surveyed): void {
  const [largest] = batches.toSorted((a, b) => b.survey.rows - a.survey.rows);
  for (const [role, flag] of DECLARED_ROLES) {
    const name = source.guide.declared[flag] ?? NO_FIELD;
    const isThere =
      name.toLowerCase() === NO_FIELD || batches.some(({ survey }) => named(survey.fields, [name]).length);
    if (largest && !isThere) throw question(largest, new Doubt(role, `there is no column "${name}" for the ${role}.`));
  }
}

const isInKey = ({ cast, cast: { guide } }: Sheet): boolean =>
  cast.rules.set?.task !== undefined ||
  [...cast.of("task"), ...cast.of("question")].some((field) =>
    shareOf(field, (value) => guide.withAlias(value).length || guide.withQuestion(value).length),
  );

/** The benchmark's dataset has an `answer` and nothing else, and would pass for a run where no key can tell. */
const isMoreThanDataset = ({ cast }: Sheet): boolean =>
  !cast.isLog || cast.of("answer")[0]?.leaf !== "answer" || cast.has("gold", "verdict");

const isAnswered = ({ cast }: Sheet): boolean => cast.has("answer");

/** Those that pass the test, or all if none does. */
export const preferring = <T>(all: T[], test: (one: T) => boolean): T[] => (all.some(test) ? all.filter(test) : all);

async function castAll(batches: Batch[]) {
  const sheets: Sheet[] = [];
  const doubts: { batch: Batch; doubt: Doubt }[] = [];
  for (const batch of batches) {
    try {
      sheets.push(...(await sheetsOf(batch)));
    } catch (doubt) {
      if (!(doubt instanceof Doubt)) throw doubt;
      doubts.push({ batch, doubt });
    }
  }
  return { sheets, doubts };
}

/** The sheets that hold results. Beside those, rows that say nothing of the key's tasks are some other file's. */
export async function sheetsIn(surveyed: Surveyed): Promise<Sheet[]> {
  const { batches, source, faults } = surveyed;
  requireDeclaredFields(surveyed);
  let { sheets, doubts } = await castAll(batches);
  // Answers that name no task of the key may go by the ids of a list of questions beside them.
  if (source.guide.key && !sheets.some(isInKey)) {
    for (const { batch } of doubts) await learnOwnIds(batch);
    if (source.guide.ownIds.size) ({ sheets, doubts } = await castAll(batches));
  }
  const isNamed = ({ files }: Batch): boolean => !files.some((file) => source.unnamed.has(file));
  sheets = preferring(preferring(sheets, isInKey), isNamed);
  if (sheets.filter(isAnswered).some(isMoreThanDataset)) sheets = sheets.filter(isMoreThanDataset);

  // A choice between two fields is asked even beside other results, which might be only this run's side files.
  const choice = doubts.find(({ doubt }) => doubt.isChoice);
  const open = choice ?? doubts.find(({ batch }) => sheets.length === 0 && (isNamed(batch) || batch.survey.rows > 1));
  if (open && (isNamed(open.batch) || !sheets.some(isAnswered))) throw question(open.batch, open.doubt);
  if (faults[0] && !sheets.some(({ cast }) => cast.has("answer", "verdict", "reward"))) throw faults[0];
  // Answers come first, as the file that a run is known by.
  return sheets.sort((a, b) => Number(isAnswered(b)) - Number(isAnswered(a)));
}
