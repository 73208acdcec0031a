import { Readable } from "node:stream";
import type { Result } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import { definedFields } from "../foreign";
import { nameWords } from "./names";
import { type Row, readSheet } from "./row";
import { Run } from "./run";
import type { Sheet } from "./sheets";

type Part = { sheet: Sheet; rows: Row[]; byTask: Map<string, Row[]> };

const SHORTEST_CUT = 190;
const BY_CHANCE = 0.25;

const differ = (a: unknown, b: unknown): boolean => a !== undefined && b !== undefined && a !== b;
const said = ({ answer }: Result): string | undefined =>
  typeof answer === "string" ? answer.trim() : JSON.stringify(answer);
/** A judged copy often keeps only the start of a long answer. */
const isCut = (a = "", b = ""): boolean => a.length >= SHORTEST_CUT && b.startsWith(a);
const judged = ({ verdict }: Result): number | undefined => (verdict === undefined ? undefined : Number(verdict));
const taskOf = ({ result }: Row): string => `${result.track} ${result.task} ${result.trial}`;

function contradict({ result: a }: Row, { result: b }: Row): boolean {
  const [one, other] = [said(a), said(b)];
  if ((differ(one, other) && !isCut(one, other) && !isCut(other, one)) || differ(judged(a), judged(b))) return true;
  return a.answer === undefined && differ(JSON.stringify(a.retrieved), JSON.stringify(b.retrieved));
}

/** Pairs a sheet's rows with a run's rows of the same tasks. Null if they contradict each other. */
function pair({ byTask: known }: Part, { byTask: rows, sheet: { cast } }: Part): Map<Row, Row> | null {
  const pairs = new Map<Row, Row>();
  // With no key and no ids, a question that a few rows share was asked of two histories, and is two tasks.
  const shared =
    cast.isLog || cast.guide.key || cast.has("task") ? undefined : [...rows.keys()].filter((task) => known.has(task));
  if (shared && shared.length < BY_CHANCE * Math.min(known.size, rows.size)) return pairs;
  for (const [task, own] of rows) {
    const open = [...(known.get(task) ?? [])];
    const unpaired = own.filter((row) => {
      const index = open.findIndex((candidate) => !contradict(candidate, row));
      for (const match of index < 0 ? [] : open.splice(index, 1)) pairs.set(row, match);
      return index < 0;
    });
    if (unpaired.length && open.length) return null;
  }
  return pairs;
}

const unnumbered = ({ files: [file] }: Sheet): string | undefined => file?.path.replace(/\d+/g, "");

/** In how many words and numbers two files' paths differ. */
function distance(a: Sheet, b: Sheet): number {
  const [one, other] = [nameWords(a.files[0]?.path ?? ""), nameWords(b.files[0]?.path ?? "")];
  return Math.max(one.length, other.length) - one.filter((word, at) => word === other[at]).length;
}

/** How strongly a sheet that contradicts nothing in a run belongs to it. 0 if nothing links them. */
function affinity(sheet: Sheet, others: Sheet[], pairs: Map<Row, Row>): number {
  if ([...pairs].some(([a, b]) => a.result.answer !== undefined && b.result.answer !== undefined)) return 4;
  const sameFolder = others.some(({ files }) => files[0]?.folder === sheet.files[0]?.folder);
  return 2 * Number(sameFolder) + Number(others.some((other) => unnumbered(other) === unnumbered(sheet)));
}

/**
 * Works out which files make up one run: its parts, its copies before and after judging, and side files.
 * Files that answer or judge the same task differently are different runs.
 */
export async function joinSheets(sheets: Sheet[]): Promise<Run[]> {
  if (sheets.length === 1) return sheets.map((sheet) => new Run(sheet));
  const parts: Part[] = [];
  for (const sheet of sheets) {
    const rows: Row[] = (await Readable.from(readSheet(sheet)).toArray()).flat();
    parts.push({ sheet, rows, byTask: groupBy(rows, taskOf) });
  }
  const startOf = ({ rows: [first] }: Part): string | undefined => first && taskOf(first);
  const waiting = groupBy(parts, startOf);
  const runs: (Part & { run: Run })[] = [];
  for (const part of parts) {
    const { sheet, rows } = part;
    const rivals = waiting.get(startOf(part)) ?? [];
    rivals.shift();
    // Of two files that answer the same tasks differently, a run's next part is the one that is named more like it.
    const isTaken = ({ lead }: Run): boolean =>
      rivals.some((rival) => distance(rival.sheet, lead) < distance(sheet, lead) && !pair(part, rival));
    const best = runs
      .flatMap((known) => {
        const pairs = pair(known, part);
        const strength = pairs ? affinity(sheet, known.run.sheets, pairs) : 0;
        return pairs && strength ? { ...known, pairs, strength } : [];
      })
      .reverse()
      .sort((a, b) => b.strength - a.strength || distance(sheet, a.sheet) - distance(sheet, b.sheet))
      .find(({ run, pairs }) => pairs.size > 0 || !isTaken(run));
    if (!best) {
      runs.push({ ...part, run: new Run(sheet, rows) });
      continue;
    }
    best.run.sheets.push(sheet);
    for (const row of rows) {
      const known = best.pairs.get(row);
      if (known) merge(known, row);
      else {
        best.rows.push(row);
        best.byTask.get(taskOf(row))?.push(row) ?? best.byTask.set(taskOf(row), [row]);
      }
    }
  }
  return runs.map(({ run }) => run);
}

/** Adds to a row what another file says of its task. */
function merge(known: Row, { result, trouble }: Row): void {
  const metadata = known.result.metadata && { metadata: { ...known.result.metadata, ...result.metadata } };
  const whole = isCut(said(result), said(known.result)) && { answer: known.result.answer };
  Object.assign(known.result, definedFields(result), metadata, whole);
  known.trouble ??= trouble;
}
