import { groupBy } from "@/lib/core/stats/group-by";
import type { Fields, UploadFile } from "@/lib/local/files";
import type { ImportedRun } from "../importer";
import { aboutValue } from "./header";
import { type Joined, joinSheets } from "./join";
import { ABOUT } from "./names";
import type { Refiner } from "./placement";
import { readSheet } from "./records";
import type { Row } from "./row";
import { runOf } from "./run";
import type { Sheet } from "./sheets";
import type { RowSource } from "./source";
import { statedIn } from "./stated";

/** Makes runs of the sheets, each with the summaries that stand beside it. */
export async function runsOf(sheets: Sheet[], source: RowSource, refiner?: Refiner): Promise<ImportedRun[]> {
  const ownHeaders = ({ files }: Sheet): [UploadFile, Fields][] =>
    files.flatMap((file) => (source.headers.has(file) ? [[file, source.headers.get(file) ?? {}]] : []));
  const headersOf = (sheet: Sheet): Fields[] => ownHeaders(sheet).map(([, header]) => header);
  // A plain table is a run of its own, unless its header names the same system as another's.
  const systemOf = (sheet: Sheet): unknown => {
    const stated = sheet.cast.rules ? "" : aboutValue(headersOf(sheet), ABOUT.system);
    return stated === undefined ? sheet : `${stated} ${sheet.label}`;
  };
  const all: Joined[] = [];
  for (const group of groupBy(sheets, systemOf).values()) {
    const held: { sheet: Sheet; rows: Row[] }[] = [];
    for (const sheet of group.length > 1 ? group : []) {
      const rows: Row[][] = [];
      for await (const some of readSheet(sheet, headersOf(sheet), source)) rows.push(some);
      held.push({ sheet, rows: rows.flat() });
    }
    all.push(...(held.length ? joinSheets(held) : group.map((sheet): Joined => ({ sheets: [sheet] }))));
  }
  const isAnswered = ({ sheets }: Joined): boolean =>
    sheets.some(({ cast }) => !cast.rules || cast.has("answer", "verdict"));
  const runs = (all.some(isAnswered) ? all.filter(isAnswered) : all).sort(
    (a, b) => sheets.indexOf(a.sheets[0]) - sheets.indexOf(b.sheets[0]),
  );

  const inRuns = new Set(sheets.flatMap(({ files }) => files));
  const summaries = [...source.headers].filter(([file]) => !inRuns.has(file));
  return runs.map((run) => {
    const [first] = run.sheets;
    const [own] = first.files;
    // A summary describes the run beside it, unless it could as well be another run's.
    const rivals = runs.filter(
      ({ sheets: [other] }) => other.label === first.label && other.files[0]?.folder === own?.folder,
    );
    const isBeside = ({ folder, name }: UploadFile): boolean =>
      folder === own?.folder && (rivals.length === 1 || name.replace(/_(stats|summary)/, "") === own.name);
    const read = ([file, header]: [UploadFile, Fields]) => ({
      file,
      header,
      stated: statedIn(header, { file: file.path }, first),
    });
    const beside = summaries
      .filter(([file]) => isBeside(file))
      .map(read)
      .filter(
        ({ header, stated }) =>
          stated.length || aboutValue([header], [...ABOUT.system, ...ABOUT.reasoner, ...ABOUT.judge]),
      );
    const headers = [...[...new Map(run.sheets.flatMap(ownHeaders))].map(read), ...beside];
    return runOf({ ...run, source, headers, isAlone: runs.length === 1, refiner });
  });
}
