import { AROUND, InputError, type Place, parseRecord, Result, type Role, textOf } from "@/lib/core/bundle";
import type { Fields } from "@/lib/local/files";
import { ERROR_WORD, errorOf, nestedIn, numberIn, verdictOf } from "./cells";
import type { Found } from "./find";
import { plainQuestion } from "./guide";
import { mapper } from "./mapped";
import { TOTALS, USAGE } from "./names";
import { retrievedIn } from "./retrieved";
import type { Sheet } from "./sheets";
import { type Field, isOnTop, valueAt } from "./survey";
import { JUDGE_FAILED, type Trouble, verdictReader } from "./verdicts";

/** A row as a result. Until it is placed, `task` is its id or else its question, which is the same in every file. */
export type Row = { result: Result; hasId: boolean; place: Place; trouble?: Trouble };

/** The roles whose value goes into the result as it is. */
const COPIED: Role[] = [
  "task",
  "question",
  "gold",
  "track",
  "ability",
  "episode",
  "cluster",
  "grader",
  "step",
  "trial",
];
/** A bundle's lists and objects, which a cell holds as JSON. */
const NESTED = /^(options|protected|required|facts|slices|evidence|usage|checks|measures|factProbes)$/;
/** A column that has such a name and not its role must not pass for it. */
const RESERVED = new Set<string>([...COPIED, "answer", "verdict", "reward", "error", "retrieved"]);
const LONGEST_KEPT = 2000;

/** Turns a sheet's rows into results. */
export class RowReader {
  private readonly judged: ReturnType<typeof verdictReader>;
  private readonly map: ReturnType<typeof mapper>;
  private readonly isCell: boolean;
  private readonly copied: Role[];
  private readonly usage: Role[];
  /** The names of the row's own fields that have no role. */
  private readonly others: string[];

  constructor(
    private readonly sheet: Sheet,
    headers: Fields[],
  ) {
    const { cast, files } = sheet;
    this.judged = verdictReader(cast);
    this.map = mapper(cast, headers);
    this.isCell = !files.some((file) => file.isJson());
    this.copied = COPIED.filter((role) => cast.has(role));
    this.usage = USAGE.filter((role) => cast.has(role));
    const inUse = new Set([AROUND, "__proto__", ...cast.taken().map(({ path }) => path[0])]);
    const isShort = ({ samples }: Field): boolean => !samples.some((value) => textOf(value).length > LONGEST_KEPT);
    this.others = cast.fields
      .filter((field) => isOnTop(field) && !inUse.has(field.name) && (!cast.rules || isShort(field)))
      .map(({ name }) => name);
  }

  /** Null for a row with nothing to score, which leaves its task unanswered. */
  read(found: Found): Row | null {
    const { cast } = this.sheet;
    const { place } = found;
    const own: Fields = {};
    for (const role of this.copied) {
      const value = cast.value(found, role);
      if (value !== "" || !(this.isCell || (cast.rules && role === "gold"))) own[role] = value;
    }
    // An empty answer is a wrong one, and no gap.
    const answer = cast.value(found, "answer");
    own.retrieved = retrievedIn(found, this.sheet, this.isCell);
    this.map(found, own);
    const { task: id, question } = own;
    if (this.isTotal(found, id ?? question, answer)) return null;
    const { verdict, failure, trouble } = this.judged(found);
    const error = failure ?? this.errorIn(found);
    const reward = numberIn(cast.value(found, "reward"), false, place);
    own.task ??= typeof question === "string" ? plainQuestion(question) || undefined : question;
    if (typeof question === "string") own.question = question.trim();
    // An answer that is absent and was judged wrong was attempted, and must not leave the other figures.
    own.answer = answer ?? (cast.rules && cast.has("answer") && (verdict === 0 || verdict === false) ? "" : undefined);
    own.verdict = verdict ?? (error && cast.has("verdict") ? false : undefined);
    // In a harness's log, an error beside an answer is that of a retry or of the judge.
    if (error && !(cast.rules && textOf(answer).trim())) own.error = error;
    if (reward !== undefined) own.reward = typeof reward === "string" ? (verdictOf(reward) ?? reward) : reward;
    if (this.isCell) own.gold = nestedIn(own.gold);
    if (own.step !== undefined) own.step = numberIn(own.step, true, place);
    if (own.trial !== undefined) own.trial = numberIn(own.trial, true, place);
    if (this.usage.length) own.usage = this.usageIn(found);
    // Where the judge failed, nothing says that memory is to blame.
    if (trouble === JUDGE_FAILED) own.facts = [];
    if (!cast.rules) this.addColumns(own, found.fields);
    else if ((own.answer ?? own.verdict ?? own.reward ?? own.error ?? own.retrieved ?? own.measures) === undefined)
      return null;
    else this.addMetadata(own, found.fields);
    if (own.task !== undefined)
      return { result: parseRecord(Result, own, place), hasId: id !== undefined, place, trouble };
    // A log's other lines lie among its rows. Were one of them a task, the report would count that as missing.
    if (cast.rules && cast.guide.countsTasks && (answer ?? verdict) === undefined) return null;
    const [{ name } = { name: "task" }] = [...cast.of("task"), ...cast.of("question")];
    throw new InputError(place, `"${name}" is missing.`, "Add it, and try again.");
  }

  /** A table's other columns keep their names, and so are a bundle's fields or its metadata. */
  private addColumns(own: Fields, fields: Fields): void {
    for (const name of this.others) {
      let value = fields[name];
      if (this.isCell && value === "") continue;
      if (this.isCell && name === "unanswerable") value = verdictOf(value) ?? value;
      if (this.isCell && NESTED.test(name)) value = nestedIn(value);
      const isRole = name === "usage" ? own.usage !== undefined : RESERVED.has(name);
      own[isRole ? `${name} column` : name] = value;
    }
  }

  private addMetadata(own: Fields, fields: Fields): void {
    let metadata: Fields | undefined;
    for (const name of this.others) {
      const value = fields[name];
      const ids = name === "evidence" && (this.isCell ? nestedIn(value) : value);
      if (Array.isArray(ids) && ids.every((id) => id && typeof id === "string")) own.evidence = ids;
      else if (value !== undefined) {
        metadata ??= {};
        metadata[name] = value;
      }
    }
    own.metadata = metadata;
  }

  /** Whether the row sums up the others. The sheet keeps the last one's figure. */
  private isTotal(found: Found, name: unknown, answer: unknown): boolean {
    const { cast } = this.sheet;
    const label = textOf(this.isCell ? (name ?? Object.values(found.fields).find(Boolean)) : name);
    if (label.length > 20 || !TOTALS.row.test(label)) return false;
    if ((answer && answer !== label) || cast.guide.withId(label).length) return false;
    const value = numberIn(cast.value(found, "verdict") ?? cast.value(found, "reward"), false, found.place);
    if (typeof value === "number") this.sheet.totalRow = { label, value, place: found.place };
    return true;
  }

  private errorIn(found: Found): string | undefined {
    for (const field of this.sheet.cast.of("error")) {
      const error = errorOf(valueAt(found, field));
      if (error && (field.leaf !== "status" || ERROR_WORD.test(error))) return error;
    }
    return undefined;
  }

  private usageIn(found: Found): Fields | undefined {
    const { cast } = this.sheet;
    let usage: Fields | undefined;
    for (const role of this.usage) {
      const value = numberIn(cast.value(found, role), role.endsWith("Tokens"), found.place);
      const isAmount = typeof value === "number" && value >= 0;
      if (!isAmount && (value === undefined || cast.rules || role === "milliseconds")) continue;
      usage ??= {};
      if (role === "milliseconds") usage.seconds ??= Number(value) / 1000;
      else usage[role] = value;
    }
    return usage;
  }
}
