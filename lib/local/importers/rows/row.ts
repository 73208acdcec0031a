import { InputError, type Place, parseRecord, Result, type Role, textOf } from "@/lib/core/bundle";
import type { Fields, UploadFile } from "@/lib/local/files";
import { ERROR_WORD, errorOf, nestedIn, numberIn, verdictOf } from "./cells";
import type { Found } from "./find";
import { plainQuestion } from "./guide";
import { mapper } from "./mapped";
import { TOTALS, USAGE } from "./names";
import { retrievedIn } from "./retrieved";
import { rowsOf, type Sheet } from "./sheets";
import { type Field, isOnTop, valueAt } from "./survey";
import type { Trouble } from "./troubles";
import { JUDGE_FAILED, verdictReader } from "./verdicts";

/** A row as a result. Until it is placed, `task` is its id or else its question, which is the same in every file. */
export type Row = { result: Result; hasId: boolean; place: Place; trouble?: Trouble };

/** The roles whose value is the result's field of the same name. */
const COPIED: Role[] = ["task", "question", "gold", "track", "ability", "episode", "cluster", "grader"];
const NUMBERS: Role[] = ["step", "trial", "reward"];

function copyOf(role: Role, value: unknown, place: Place): unknown {
  if (typeof value !== "string") return value;
  if (role === "reward") return numberIn(verdictOf(value) ?? value, false, place);
  if (NUMBERS.includes(role)) return numberIn(value, true, place);
  return role === "question" ? value.trim() : value;
}

/** A bundle's lists and objects, which a cell holds as JSON. */
const NESTED = /^(options|protected|required|facts|slices|evidence|usage|checks|measures|factProbes)$/;
const cellValue = (name: string, cell: unknown): unknown =>
  name === "unanswerable" ? (verdictOf(cell) ?? cell) : NESTED.test(name) ? nestedIn(cell) : cell;
/** A column that has such a name and not its role must not pass for it. */
const RESERVED = new Set([...COPIED, ...NUMBERS, "answer", "verdict", "error", "retrieved"]);
const MARKS = ["verdict", "reward"] as const;
const LONGEST_KEPT = 2000;
/** A log's rows never have these fields, which are most of the time that compiling the schema takes. */
const Logged = Result.omit({
  options: true,
  checks: true,
  criteria: true,
  conduct: true,
  recall: true,
  prediction: true,
  factProbes: true,
});

/** A sheet's rows. One that only logs a search joins the later row that answers its task. */
export async function* readSheet(sheet: Sheet, summaries: UploadFile[] = []): AsyncGenerator<Row[]> {
  const read = rowReader(sheet, summaries);
  const searches = new Map<string, Result>();
  const isAnswered = sheet.cast.isLog && sheet.cast.has("answer", "verdict");
  const isKept = (row: Row | null): row is Row => {
    if (!row || !isAnswered) return row !== null;
    const { task, answer, verdict, error, measures } = row.result;
    const isSearch = (answer ?? verdict ?? error ?? measures) === undefined;
    const search = searches.get(task);
    if (isSearch) searches.set(task, row.result);
    else if (search && searches.delete(task)) row.result.retrieved ??= search.retrieved;
    return !isSearch;
  };
  const marks = MARKS.filter((role) => !sheet.cast.isLog && sheet.cast.has(role));
  let marked: Set<string> | undefined;
  for await (const found of rowsOf(sheet)) {
    const rows = found.map(read).filter(isKept);
    // Grading a row with a blank verdict by its gold would mix two rules in one figure.
    for (const { result } of marks.length ? rows : []) {
      if (marks.some((role) => result[role] !== undefined)) continue;
      marked ??= await markedTracks(sheet, read);
      if (marked.has(result.track ?? "")) result.unmeasured = [...(result.unmeasured ?? []), "verdict"];
    }
    yield rows;
  }
}

/** The tracks on which some row has a verdict or a reward. */
async function markedTracks(sheet: Sheet, read: (found: Found) => Row | null): Promise<Set<string>> {
  const tracks = new Set<string>();
  for await (const found of rowsOf(sheet))
    for (const { result } of found.flatMap((one) => read(one) ?? []))
      if (!result.error && MARKS.some((role) => result[role] !== undefined)) tracks.add(result.track ?? "");
  return tracks;
}

/** Turns a row into a result. It gives null for one with nothing to score, which leaves its task unanswered. */
function rowReader(sheet: Sheet, summaries: UploadFile[]): (found: Found) => Row | null {
  const { cast, files, source } = sheet;
  const { isLog } = cast;
  const [judged, map] = [verdictReader(cast), mapper(cast, source.headerOf([...files, ...summaries]))];
  const isCell = !files.some((file) => file.isJson());
  const copied = [...COPIED, ...NUMBERS].filter((role) => cast.has(role));
  const usage = USAGE.filter((role) => cast.has(role));
  const inUse = new Set([
    "__proto__",
    ...[...cast.roles.values()].flatMap(({ fields }) => fields.map(({ path }) => path[0])),
  ]);
  const isShort = ({ samples }: Field): boolean => !samples.some((value) => textOf(value).length > LONGEST_KEPT);
  const others = cast.free.filter((field) => isOnTop(field) && !inUse.has(field.name) && (!isLog || isShort(field)));

  return (found) => {
    const { place } = found;
    const own: Fields = {};
    // An empty answer is a wrong one, and no gap.
    const answer = cast.value(found, "answer");
    if (isTotal(found, answer, sheet, isCell)) return null;
    for (const role of copied) {
      const value = cast.value(found, role);
      if (value !== "" || !(isCell || (isLog && role === "gold"))) own[role] = copyOf(role, value, place);
    }
    if (isCell) own.gold = nestedIn(own.gold);
    own.retrieved = retrievedIn(found, sheet, isCell);
    map(found, own);
    const hasId = own.task !== undefined;
    own.task ??= typeof own.question === "string" ? plainQuestion(own.question) || undefined : own.question;
    const { verdict, failure, trouble } = judged(found);
    const error = failure ?? errorIn(found, cast.of("error"));
    // An answer that is absent and was judged wrong was attempted, and must not leave the other figures.
    own.answer = answer ?? (isLog && cast.has("answer") && (verdict === 0 || verdict === false) ? "" : undefined);
    own.verdict = verdict ?? (error && cast.has("verdict") ? false : undefined);
    // In a harness's log, an error beside an answer is that of a retry or of the judge.
    if (error && !(isLog && textOf(answer).trim())) own.error = error;
    // Where the judge failed, nothing says that memory is to blame.
    if (trouble === JUDGE_FAILED) own.facts = [];
    if (isLog && (own.answer ?? own.verdict ?? own.error ?? own.retrieved ?? own.measures ?? own.reward) === undefined)
      return null;
    if (usage.length) own.usage = usageIn(found, usage, sheet);

    // A plain table's other columns are a bundle's fields or its metadata. Of a log's, only a list of evidence is ours.
    for (const { name } of others) {
      const cell = found.fields[name];
      if (cell === undefined || (isCell && cell === "")) continue;
      const value = isCell ? cellValue(name, cell) : cell;
      if (!isLog) own[RESERVED.has(name) || own[name] !== undefined ? `${name} column` : name] = value;
      else if (name === "evidence" && Array.isArray(value) && value.every((id) => id && typeof id === "string"))
        own.evidence = value;
      else own.metadata = Object.assign(own.metadata ?? {}, { [name]: value });
    }
    if (own.task !== undefined)
      return {
        result: parseRecord(isLog ? Logged : Result, own, place),
        hasId,
        place,
        trouble: trouble && { ...trouble, place },
      };
    // A log's other lines lie among its rows. Were one of them a task, the report would count that as missing.
    if (isLog && cast.guide.countsTasks && (answer ?? verdict) === undefined) return null;
    const [{ name } = { name: "task" }] = [...cast.of("task"), ...cast.of("question")];
    throw new InputError(place, `"${name}" is missing.`, "Add it, and try again.");
  };
}

/** Whether the row sums up the others. The sheet keeps the last one's figure. */
function isTotal(found: Found, answer: unknown, sheet: Sheet, isCell: boolean): boolean {
  const { cast } = sheet;
  const name = cast.value(found, "task") ?? cast.value(found, "question");
  const label = textOf(name || (isCell ? Object.values(found.fields).find(Boolean) : ""));
  if (label.length > 20 || !TOTALS.row.test(label)) return false;
  if ((answer && answer !== label) || cast.guide.withId(label).length) return false;
  const value = numberIn(cast.value(found, "verdict") ?? cast.value(found, "reward"), false, found.place);
  if (typeof value === "number") sheet.totalRow = { label, value, place: found.place };
  return true;
}

function errorIn(found: Found, fields: Field[]): string | undefined {
  for (const field of fields) {
    const error = errorOf(valueAt(found, field));
    if (error && (field.leaf !== "status" || ERROR_WORD.test(error))) return error;
  }
  return undefined;
}

/** A plain table's unreadable amount is left for the schema to refuse. */
function usageIn(found: Found, roles: Role[], { cast }: Sheet): Fields | undefined {
  let usage: Fields | undefined;
  for (const role of roles) {
    const value = numberIn(cast.value(found, role), role.endsWith("Tokens"), found.place);
    const isAmount = typeof value === "number" && value >= 0;
    if (!isAmount && (value === undefined || cast.isLog || role === "milliseconds")) continue;
    usage ??= {};
    if (role === "milliseconds") usage.seconds ??= Number(value) / 1000;
    else usage[role] = value;
  }
  return usage;
}
