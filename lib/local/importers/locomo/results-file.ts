import { readJson, readRows, type UploadFile } from "@/lib/local/files";
import { ANSWER_FIELDS, answerIsPrediction } from "../answer-fields";
import { namesTask } from "../table/columns";
import { delimitedRows, type Layout, layoutOf } from "../table/delimited";
import { BY_MODEL, FIELDS, SIGNS } from "./formats";

/** A file with our own task ids needs no placing by question, and is read as a plain table. */
const OUR_ID = /\bconv-\d+#\d/;

const isFlat = (file: UploadFile): boolean => file.isJsonLines() || (file.opener() === "[" && !file.has("qa"));
const tableLayout = (file: UploadFile): Layout | undefined =>
  /\.[ct]sv$/i.test(file.name) ? layoutOf(file, {}) : undefined;

function holdsAnswers(names: ReadonlySet<string>): boolean {
  const has = (field: string): boolean => names.has(field);
  return (
    has("question") &&
    ([...ANSWER_FIELDS.prediction, ...FIELDS.retrievedIds].some(has) ||
      answerIsPrediction(has) ||
      [...names].some((field) => field.endsWith(BY_MODEL.prediction)))
  );
}

export function isResults(file: UploadFile): boolean {
  const header = tableLayout(file)?.header;
  if (!holdsAnswers(header ? new Set(header) : file.fields())) return false;
  const start = file.start();
  const shows = (signs: RegExp[]): boolean => signs.some((sign) => sign.test(start));
  if (header) {
    const { ids, speaker } = SIGNS.ofTable;
    return !OUR_ID.test(start) && speaker.test(start) && (ids.test(start) || !header.some(namesTask));
  }
  if (!isFlat(file)) return shows(SIGNS.ofContent) || shows(SIGNS.ofForm);
  // Flat rows with ids of their own are a plain table, unless they are plainly about LoCoMo's conversations.
  if (file.has("task") || file.has("task_id"))
    return !OUR_ID.test(start) && shows(SIGNS.ofContent) && shows(SIGNS.ofForm);
  return shows(SIGNS.ofContent) || (!file.has("id") && shows(SIGNS.ofForm));
}

export async function documentOf(file: UploadFile): Promise<unknown> {
  const layout = tableLayout(file);
  if (!layout && !file.isJsonLines()) return readJson(file);
  const rows: unknown[] = [];
  for await (const { value } of layout ? delimitedRows(file, layout) : readRows(file)) rows.push(value);
  return rows;
}
