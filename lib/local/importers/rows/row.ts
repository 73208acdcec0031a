import type { RowRules } from "@/lib/core/benchmarks/mapping";
import { InputError, type Place, parseRecord, Result, type Role, textOf } from "@/lib/core/bundle";
import { textId } from "../text-ids";
import { aboutValue } from "./about";
import { ERROR_WORD, errorOf, lookUp, nestedIn, numberIn, verdictOf } from "./cells";
import type { Fields, Found } from "./find";
import { plainQuestion } from "./guide";
import { TOTALS } from "./names";
import { retrievedIn } from "./retrieved";
import type { Sheet } from "./sheets";
import { isJson } from "./source";
import { valueAt } from "./survey";
import { Verdicts } from "./verdicts";

/** A row as a result. Until it is placed, `task` is its id or else its question, which is the same in every file. */
export type Row = { result: Result; hasId: boolean; place: Place };

const USAGE = ["inputTokens", "outputTokens", "costUsd", "seconds"] as const;
/** A bundle's lists and objects, which a cell holds as JSON. */
const NESTED = /^(options|protected|required|facts|slices|evidence|usage|checks|measures|factProbes)$/;
const LONGEST_KEPT = 2000;

/** Turns a sheet's rows into results, and keeps count of what a reader must be told of them. */
export class RowReader {
  /** The rows of a table that sum it up. */
  readonly totals: { label: string; value: number; place: Place }[] = [];
  readonly verdicts: Verdicts;
  private readonly isCell: boolean;
  private readonly others: string[];

  constructor(
    private readonly sheet: Sheet,
    private readonly header: Fields[],
  ) {
    const { cast, files } = sheet;
    this.verdicts = new Verdicts(cast);
    this.isCell = !files.some(isJson);
    const inUse = new Set([...cast.roles.values()].flatMap(({ fields }) => fields.map(({ path }) => path[0])));
    const isShort = ({ samples }: { samples: unknown[] }): boolean =>
      !samples.some((value) => textOf(value).length > LONGEST_KEPT);
    this.others = cast.fields
      .filter((field) => field.path.length === 1 && !inUse.has(field.name) && (!cast.rules || isShort(field)))
      .map(({ name }) => name);
  }

  /** Null for a row with nothing to score, which leaves its task unanswered. */
  read(found: Found): Row | null {
    const { cast } = this.sheet;
    const { place } = found;
    const text = (role: Role): unknown => {
      const value = cast.value(found, role);
      return this.isCell && value === "" ? undefined : value;
    };
    const set = (role: keyof NonNullable<RowRules["set"]>): unknown => {
      const template = cast.rules?.set?.[role];
      const value = template === undefined ? text(role) : this.filled(template, found);
      const words = role === "track" || role === "ability" ? cast.rules?.values?.[role] : undefined;
      return words ? lookUp(words, value) : value;
    };
    // An empty answer is a wrong one, and no gap.
    const answer = cast.value(found, "answer");
    const [id, question] = [set("task"), text("question")];
    if (this.isTotal(found, id ?? question, answer)) return null;
    const { verdict, failure } = this.verdicts.of(found);
    const stated = failure ?? this.errorIn(found);
    // In a harness's log, an error beside an answer is that of a retry or of the judge.
    const error = cast.rules && textOf(answer).trim() ? undefined : stated;
    const reward = numberIn(cast.value(found, "reward"), false, place);
    const own: Fields = {
      task: id ?? (typeof question === "string" ? plainQuestion(question) || undefined : question),
      question: typeof question === "string" ? question.trim() : question,
      // An answer that is absent and was judged wrong was attempted, and must not leave the other figures.
      answer: answer ?? (cast.rules && cast.has("answer") && (verdict === 0 || verdict === false) ? "" : undefined),
      gold: this.isCell ? nestedIn(text("gold")) : cast.value(found, "gold"),
      verdict: verdict ?? (stated && cast.has("verdict") ? false : undefined),
      reward: typeof reward === "string" ? (verdictOf(reward) ?? reward) : reward,
      error,
      retrieved: retrievedIn(found, this.sheet, this.isCell),
      track: set("track"),
      ability: set("ability"),
      episode: set("episode"),
      cluster: set("cluster"),
      grader: text("grader"),
      step: numberIn(set("step"), true, place),
      trial: numberIn(text("trial"), true, place),
      usage: this.usageIn(found),
    };
    const fields = cast.rules ? this.withMapped(own, found) : this.withColumns(own, found);
    if (!fields) return null;
    if (fields.task === undefined) {
      const [{ name } = { name: "task" }] = [...cast.of("task"), ...cast.of("question")];
      throw new InputError(place, `"${name}" is missing.`, "Add it, and try again.");
    }
    return { result: parseRecord(Result, fields, place), hasId: id !== undefined, place };
  }

  /** A table's other columns keep their names, and so are a bundle's fields or its metadata. */
  private withColumns(own: Fields, { fields }: Found): Fields {
    for (const name of this.others) {
      let value = fields[name];
      if (this.isCell && value === "") continue;
      if (this.isCell && name === "unanswerable") value = verdictOf(value) ?? value;
      if (this.isCell && NESTED.test(name)) value = nestedIn(value);
      const isTaken = Object.hasOwn(own, name) && (name !== "usage" || own.usage !== undefined);
      if (name !== "__proto__") own[isTaken ? `${name} column` : name] = value;
    }
    return own;
  }

  private withMapped(own: Fields, found: Found): Fields | null {
    const { cast } = this.sheet;
    const each = (names: Record<string, string> = {}, read: (name: string) => unknown): Fields | undefined => {
      const entries = Object.entries(names).map(([id, name]) => [id, read(name)]);
      const known = entries.filter(([, value]) => value !== undefined && !Number.isNaN(value));
      return known.length ? Object.fromEntries(known) : undefined;
    };
    own.measures = each(cast.rules?.measures, (rule) => {
      const [name = "", wanted] = rule.split("=");
      const field = cast.find(name);
      const value = field && valueAt(found, field);
      if (field && wanted) return Number(wanted.split("|").includes(textOf(value)));
      return value === undefined || value === "" ? undefined : Number(verdictOf(value) ?? value);
    });
    if (["answer", "verdict", "reward", "error", "retrieved", "measures"].every((name) => own[name] === undefined))
      return null;
    own.slices = each(cast.rules?.slices, (template) => this.filled(template, found));
    const { evidence, ...metadata } = Object.fromEntries(this.others.map((name) => [name, found.fields[name]]));
    const ids = this.isCell ? nestedIn(evidence) : evidence;
    if (Array.isArray(ids) && ids.every((id) => id && typeof id === "string")) own.evidence = ids;
    else metadata.evidence = evidence;
    if (Object.values(metadata).some((value) => value !== undefined)) own.metadata = metadata;
    if (own.gold === "") own.gold = undefined;
    return own;
  }

  /** Undefined if the row lacks a field that the template names. A text of several words stands in it as its hash. */
  private filled(template: string, found: Found): string | undefined {
    let isWhole = true;
    const valueNamed = (name: string): string => {
      if (name === "(line)") return found.place.line ? String(found.place.line - 1) : "";
      const field = this.sheet.cast.find(name);
      return textOf((field && valueAt(found, field)) ?? found.around[name] ?? aboutValue(this.header, [name]));
    };
    const text = template.replace(/\{([^}]+)\}/g, (whole, names: string) => {
      const value = names.split("|").map(valueNamed).find(Boolean) ?? "";
      isWhole &&= value !== "";
      return whole !== template && /\s/.test(value) ? textId(value) : value;
    });
    return isWhole ? text : undefined;
  }

  private isTotal(found: Found, name: unknown, answer: unknown): boolean {
    const label = this.isCell ? textOf(name ?? Object.values(found.fields).find(Boolean)) : textOf(name);
    if (
      label.length > 20 ||
      !TOTALS.row.test(label) ||
      (answer && answer !== label) ||
      this.sheet.cast.guide.withId(label).length
    )
      return false;
    const { cast } = this.sheet;
    const value = numberIn(cast.value(found, "verdict") ?? cast.value(found, "reward"), false, found.place);
    if (typeof value === "number") this.totals.push({ label, value, place: found.place });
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
    const amount = (role: Role): unknown => {
      const value = numberIn(cast.value(found, role), role.endsWith("Tokens"), found.place);
      return !cast.rules || (typeof value === "number" && value >= 0) ? value : undefined;
    };
    const usage = Object.fromEntries(USAGE.map((role) => [role, amount(role)]));
    const milliseconds = amount("milliseconds");
    if (typeof milliseconds === "number") usage.seconds ??= milliseconds / 1000;
    return Object.values(usage).some((value) => value !== undefined) ? usage : undefined;
  }
}
