import type { Place, Result } from "@/lib/core/bundle";
import { groupBy } from "@/lib/core/stats/group-by";
import type { UploadFile } from "@/lib/local/files";
import { definedFields } from "./foreign";

/** What one file says of one task. `about` names the task the same way in every file, and `ownId` is the harness's id. */
export type SheetRow = Pick<Result, "answer" | "verdict" | "retrieved"> & {
  about: string;
  ownId?: string;
  place: Place;
};

/** One file's rows for one model and one number of memories, where a file can hold several. */
export type Sheet<Row extends SheetRow> = { file: UploadFile; model?: string; cutoff?: string; rows: Row[] };

export type JoinedRun<S extends Sheet<SheetRow>> = { part: string; sheets: S[]; rows: S["rows"] };

const differ = (a: unknown, b: unknown): boolean => a !== undefined && b !== undefined && a !== b;
const said = ({ answer }: SheetRow): unknown => (typeof answer === "string" ? answer.trim() : JSON.stringify(answer));
const judged = ({ verdict }: SheetRow): number | undefined => (verdict === undefined ? undefined : Number(verdict));

function contradict(a: SheetRow, b: SheetRow): boolean {
  if (differ(said(a), said(b)) || differ(judged(a), judged(b))) return true;
  return a.answer === undefined && differ(JSON.stringify(a.retrieved), JSON.stringify(b.retrieved));
}

/** Pairs a sheet's rows with a run's rows of the same tasks. Null if they contradict each other. */
function pair<Row extends SheetRow>(known: Map<string, Row[]>, rows: Row[]): Map<Row, Row> | null {
  const pairs = new Map<Row, Row>();
  for (const [about, own] of groupBy(rows, (row) => row.about)) {
    // With a file for each task, only the harness's id tells apart two that ask the same question.
    const open = (known.get(about) ?? []).filter(({ ownId }) => rows.length > 1 || !differ(ownId, own[0]?.ownId));
    const unpaired = own.filter((row) => {
      const index = open.findIndex((candidate) => !contradict(candidate, row));
      for (const match of index < 0 ? [] : open.splice(index, 1)) pairs.set(row, match);
      return index < 0;
    });
    if (unpaired.length && open.length) return null;
  }
  return pairs;
}

const unnumbered = ({ path }: UploadFile): string => path.replace(/\d+/g, "");

/** How strongly a sheet that contradicts nothing in a run belongs to it. 0 if nothing links them. */
function affinity({ file }: Sheet<SheetRow>, others: Sheet<SheetRow>[], pairs: Map<SheetRow, SheetRow>): number {
  if ([...pairs].some(([a, b]) => a.answer !== undefined && b.answer !== undefined)) return 4;
  const sameFolder = others.some((other) => other.file.folder === file.folder);
  const sameSeries = others.some((other) => unnumbered(other.file) === unnumbered(file));
  return 2 * Number(sameFolder) + Number(sameSeries);
}

/**
 * Works out which files make up one run: its parts, its copies before and after judging, and side files.
 * Files that answer or judge the same task differently are different runs.
 */
export function joinSheets<S extends Sheet<SheetRow>>(sheets: S[]): JoinedRun<S>[] {
  const runs: (JoinedRun<S> & { byTask: Map<string, S["rows"]> })[] = [];
  for (const sheet of sheets) {
    const [best] = runs
      .filter(({ sheets: [first] }) => first?.model === sheet.model && first?.cutoff === sheet.cutoff)
      .flatMap((run) => {
        const pairs = pair(run.byTask, sheet.rows);
        const strength = pairs ? affinity(sheet, run.sheets, pairs) : 0;
        return pairs && strength ? { run, pairs, strength } : [];
      })
      .reverse()
      .sort((a, b) => b.strength - a.strength);
    if (!best) {
      const part = [sheet.file.path, sheet.model, sheet.cutoff].filter(Boolean).join(" ");
      runs.push({ part, sheets: [sheet], rows: [...sheet.rows], byTask: groupBy(sheet.rows, ({ about }) => about) });
      continue;
    }
    const { run, pairs } = best;
    run.sheets.push(sheet);
    for (const row of sheet.rows) {
      const known = pairs.get(row);
      if (known) {
        Object.assign(known, definedFields(row));
        continue;
      }
      run.rows.push(row);
      run.byTask.get(row.about)?.push(row) ?? run.byTask.set(row.about, [row]);
    }
  }
  return runs;
}

/** What tells a run that names no system from the others of its upload. A lone run takes the upload's name. */
export function nameAmong(runs: readonly unknown[], path: string): string | undefined {
  return runs.length > 1 ? path.replace(/\.(jsonl?|[ct]sv)(?= |$)/i, "") : undefined;
}

/** Each cutoff of one system is a run, and is named so. */
export function withCutoff(system: string | undefined, [first]: Sheet<SheetRow>[]): string | undefined {
  return system && first?.cutoff ? `${system} (${first.cutoff})` : system;
}
