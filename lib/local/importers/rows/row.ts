import {
  InputError,
  isObject,
  type Notice,
  type Place,
  parseRecord,
  Result,
  type Retrieved,
  type Role,
  textOf,
} from "@/lib/core/bundle";
import { textId } from "../text-ids";
import { aboutValue } from "./about";
import { ERROR_WORD, errorOf, itemOf, NO_VALUE, nestedIn, numberIn, verdictOf } from "./cells";
import type { Fields, Found } from "./find";
import { plainQuestion } from "./guide";
import { TOTALS } from "./names";
import type { Sheet } from "./sheets";
import { isJson } from "./source";
import { valueAt } from "./survey";

/** A row as a result. Until it is placed, `task` is its id or else its question, which is the same in every file. */
export type Row = { result: Result; hasId: boolean; found: Found };

const USAGE = ["inputTokens", "outputTokens", "costUsd", "seconds"] as const;
/** A bundle's lists and objects, which a cell holds as JSON. */
const NESTED = /^(options|protected|required|facts|slices|evidence|usage|checks|measures|factProbes)$/;
const LONGEST_KEPT = 2000;

/** Turns a sheet's rows into results, and keeps count of what a reader must be told of them. */
export class RowReader {
  /** The rows of a table that sum it up. */
  readonly totals: { label: string; value: number; place: Place }[] = [];
  private readonly disagreements = new Map<string, { rows: number; place: Place }>();
  private unread?: { rows: number; text: string; place: Place };
  private readonly isCell: boolean;
  private readonly others: string[];

  constructor(
    private readonly sheet: Sheet,
    private readonly header: Fields[],
  ) {
    const { cast, files } = sheet;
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
    const set = (role: Role & keyof NonNullable<NonNullable<typeof cast.rules>["set"]>): unknown => {
      const template = cast.rules?.set?.[role];
      const value = template === undefined ? text(role) : this.filled(template, found);
      const words = role === "track" || role === "ability" ? cast.rules?.values?.[role] : undefined;
      return words ? (lookUp(words, value) ?? words["*"]) : value;
    };
    // An empty answer is a wrong one, and no gap.
    const answer = cast.value(found, "answer");
    const [id, question] = [set("task"), text("question")];
    if (this.isTotal(found, id ?? question, answer)) return null;
    const { verdict, failure } = this.verdictIn(found);
    const stated = errorOf(cast.value(found, "error"));
    // In a harness's log, an error beside an answer is that of a retry or of the judge.
    const error = cast.rules && textOf(answer).trim() ? undefined : (stated ?? failure);
    const reward = numberIn(cast.value(found, "reward"), false, place);
    const own: Fields = {
      task: id ?? (typeof question === "string" ? plainQuestion(question) || undefined : question),
      question: typeof question === "string" ? question.trim() : question,
      answer,
      gold: this.isCell ? nestedIn(text("gold")) : cast.value(found, "gold"),
      verdict: verdict ?? (failure ? false : undefined),
      reward: typeof reward === "string" ? (verdictOf(reward) ?? reward) : reward,
      error,
      retrieved: this.retrievedIn(found),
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
    return { result: parseRecord(Result, fields, place), hasId: id !== undefined, found };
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
    own.measures = each(cast.rules?.measures, (name) => {
      const field = cast.find(name);
      const value = field && valueAt(found, field);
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
    const text = template.replace(/\{([^}]+)\}/g, (whole, name: string) => {
      const field = this.sheet.cast.find(name);
      const value = textOf((field && valueAt(found, field)) ?? found.around[name] ?? aboutValue(this.header, [name]));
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

  /** `failure` is set where the harness wrote that the task errored, in place of a verdict. */
  private verdictIn(found: Found): { verdict?: unknown; failure?: string } {
    const { cast } = this.sheet;
    const words = cast.rules?.values?.verdict;
    let first: { name: string; verdict: number | boolean } | undefined;
    let unread: unknown;
    for (const field of cast.of("verdict")) {
      const value = valueAt(found, field);
      if (value === undefined || (typeof value === "string" && NO_VALUE.test(value))) continue;
      if (!first && !cast.rules && field.name === "verdict" && isRubric(value)) return { verdict: value };
      if (!first && typeof value === "string" && ERROR_WORD.test(value)) return { failure: value };
      const verdict = verdictOf(words ? (lookUp(words, value) ?? words["*"] ?? value) : value);
      if (verdict === undefined) unread ??= value;
      else if (!first) first = { name: field.name, verdict };
      else if (Number(first.verdict) >= 0.5 !== Number(verdict) >= 0.5) {
        const pair = `"${first.name}" and "${field.name}"`;
        const known = this.disagreements.get(pair) ?? { rows: 0, place: found.place };
        this.disagreements.set(pair, { ...known, rows: known.rows + 1 });
      }
    }
    if (first || unread === undefined) return { verdict: first?.verdict };
    // In a table this is left for the schema to refuse.
    if (!cast.rules) return { verdict: unread };
    this.unread ??= { rows: 0, text: textOf(unread).slice(0, 40), place: found.place };
    this.unread.rows++;
    return {};
  }

  private retrievedIn(found: Found): unknown {
    const { cast, label } = this.sheet;
    const listsOf = (role: Role): unknown[] =>
      cast.of(role).flatMap((field) => {
        const value = valueAt(found, field);
        return value === undefined || (this.isCell && value === "") ? [] : [this.isCell ? nestedIn(value) : value];
      });
    const [lists, idLists] = [listsOf("retrieved"), listsOf("retrievedIds")];
    if (idLists.length === 0 && lists.length <= 1) {
      const isOurs = !cast.rules && cast.of("retrieved")[0]?.name === "retrieved";
      if (isOurs || lists[0] === undefined || typeof lists[0] === "string") return lists[0];
    }
    const items = lists.flat().map(itemOf).filter(Boolean);
    const ids = idLists.flat().map(textOf).filter(Boolean);
    const arePaired = items.length === ids.length && items.every((item) => typeof item === "string");
    const all: Retrieved = [
      ...ids.map((id, at) => ({ id, text: arePaired ? textOf(items[at]) : "" })),
      ...(arePaired ? [] : items),
    ];
    // Under a cutoff such as `top_10`, the reasoner saw only that many of what the search returned.
    return all.slice(0, Number(label?.match(/^top_?(\d+)$/)?.[1] ?? cast.guide.mapping.retrievedAtMost ?? Infinity));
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

  *notices(): Generator<{ notice: Notice; place: Place }> {
    const remedy = "If another field is the verdict, say so: in the run's Settings, or with --verdict-column.";
    const rowsText = (rows: number): string => (rows === 1 ? "1 row" : `${rows.toLocaleString("en")} rows`);
    for (const [pair, { rows, place }] of this.disagreements) {
      const message = `The verdicts in ${pair} disagree on ${rowsText(rows)}. The first of the two was used.`;
      yield { notice: { code: "verdicts-disagree", severity: "warning", message, remedy }, place };
    }
    if (this.unread) {
      const message = `The verdict on ${rowsText(this.unread.rows)} is neither right nor wrong, such as "${this.unread.text}". It counts as none.`;
      yield { notice: { code: "unread-verdict", severity: "warning", message, remedy }, place: this.unread.place };
    }
    for (const notice of this.sheet.cast.questions)
      yield { notice, place: { file: this.sheet.files[0]?.path ?? null } };
  }
}

const isRubric = (value: unknown): boolean =>
  isObject(value) && !("score" in value) && Object.values(value).every((mark) => typeof mark === "number");

function lookUp<Value>(words: Record<string, Value>, word: unknown): Value | undefined {
  const text = textOf(word).trim();
  return Object.hasOwn(words, text) ? words[text] : undefined;
}
