import { DECLARED_ROLES, NO_FIELD, textOf, UnclearColumns } from "@/lib/core/bundle";
import { type Batch, type Surveyed, showsBenchmark } from "./batches";
import { Doubt } from "./cast";
import { type Sheet, sheetsOf } from "./sheets";
import { AROUND, named, shareOf, valueAt } from "./survey";

const ROWS_SHOWN = 5;
const CELL_CHARS_SHOWN = 120;

function question({ files, survey }: Batch, { role, message }: Doubt): UnclearColumns {
  const hasParts = (name: string): boolean => survey.fields.some((field) => field.name.startsWith(`${name}.`));
  const fields = survey.fields.filter(({ name }) => name !== AROUND && !hasParts(name)).slice(0, 200);
  const columns = fields.map(({ name }) => name);
  const rows = survey.sample
    .slice(0, ROWS_SHOWN)
    .map((row) => fields.map((field) => textOf(valueAt(row, field)).slice(0, CELL_CHARS_SHOWN)));
  const problem = `${message} Its fields are ${columns.slice(0, 20).join(", ")}.`;
  return new UnclearColumns({ file: files[0]?.path ?? null }, problem, { columns, rows, problem: message }, role);
}

/** The sheets that hold results. Beside those, rows that say nothing of the key's tasks are some other file's. */
export async function sheetsIn({ batches, source, faults: [fault] }: Surveyed): Promise<Sheet[]> {
  const { guide } = source;
  const { benchmark, mapping, declared } = guide;
  const [largest] = batches.toSorted((a, b) => b.survey.rows - a.survey.rows);
  for (const [role, flag] of DECLARED_ROLES) {
    const name = declared[flag] ?? NO_FIELD;
    if (
      largest &&
      name.toLowerCase() !== NO_FIELD &&
      !batches.some(({ survey }) => named(survey.fields, [name]).length)
    )
      throw question(largest, new Doubt(role, `there is no column "${name}" for the ${role}.`));
  }
  // A table of the key's own ids is a plain one, unless it shows that it is a harness's.
  const isMapped = (batch: Batch): boolean => {
    if (!benchmark?.mapping) return false;
    const hasOurIds = named(batch.survey.fields, ["task", "task_id", "id", declared.taskColumn ?? "id"]).some(
      (field) => field.path.length === 1 && (!guide.key || shareOf(field, (id) => guide.withId(id).length) > 0.5),
    );
    return !mapping.signs || !hasOurIds || showsBenchmark(benchmark, batch, source);
  };
  const sheets: Sheet[] = [];
  const doubts: { batch: Batch; doubt: Doubt }[] = [];
  for (const batch of batches) {
    try {
      sheets.push(...(await sheetsOf(batch, isMapped(batch) ? { ...mapping, ...batch.list } : null, source)));
    } catch (doubt) {
      if (!(doubt instanceof Doubt)) throw doubt;
      doubts.push({ batch, doubt });
    }
  }
  const isInKey = ({ cast }: Sheet): boolean =>
    cast.rules?.set?.task !== undefined ||
    [...cast.of("task"), ...cast.of("question")].some((field) =>
      shareOf(field, (value) => guide.withAlias(value).length || guide.withQuestion(value).length),
    );
  const isNamed = ({ files }: Batch): boolean => !files.some((file) => source.unnamed.has(file));
  // The benchmark's dataset has an `answer` and nothing else, and would pass for a run where no key can tell.
  const isMoreThanDataset = ({ cast }: Sheet): boolean =>
    !cast.rules || cast.of("answer")[0]?.leaf !== "answer" || cast.has("gold", "verdict");
  const preferring = (some: Sheet[], test: (sheet: Sheet) => boolean): Sheet[] =>
    some.length > 1 && some.some(test) ? some.filter(test) : some;
  const found = [isInKey, isNamed].reduce(preferring, sheets);
  const kept = found.some((sheet) => sheet.cast.has("answer") && isMoreThanDataset(sheet))
    ? found.filter(isMoreThanDataset)
    : found;
  const isScored = ({ cast }: Sheet): boolean => cast.has("answer", "verdict", "reward");
  // A choice between two fields is asked even beside other results, which might be only this run's side files.
  const open =
    doubts.find(({ doubt }) => doubt.isChoice) ??
    (kept.length
      ? undefined
      : doubts.find(
          ({ batch }) => isNamed(batch) || !batch.files.some((file) => file.isJson()) || batch.survey.rows > 1,
        ));
  if (open && !(kept.some(({ cast }) => cast.has("answer")) && !isNamed(open.batch)))
    throw question(open.batch, open.doubt);
  if (fault && !kept.some(isScored)) throw fault;
  // Answers come first, as the file that a run is known by.
  return kept.sort((a, b) => Number(b.cast.has("answer")) - Number(a.cast.has("answer")));
}
