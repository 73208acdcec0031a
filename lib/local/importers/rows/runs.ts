import { groupBy } from "@/lib/core/stats/group-by";
import type { Upload, UploadFile } from "@/lib/local/files";
import type { ImportedRun } from "../importer";
import { aboutValue } from "./about";
import type { Fields } from "./find";
import { type Joined, joinSheets } from "./join";
import { ABOUT } from "./names";
import type { Refiner } from "./placement";
import { readSheet } from "./records";
import { type Row, RowReader } from "./row";
import { runOf } from "./run";
import type { Sheet } from "./sheets";
import type { RowSource } from "./source";
import { statedIn } from "./stated";

/** Makes runs of the sheets, each with the summaries that stand beside it. */
export async function runsOf(
  upload: Upload,
  sheets: Sheet[],
  source: RowSource,
  refiner?: Refiner,
): Promise<ImportedRun[]> {
  const ownHeaders = ({ files }: Sheet): [UploadFile, Fields][] =>
    files.flatMap((file) => (source.headers.has(file) ? [[file, source.headers.get(file) ?? {}]] : []));
  // Each plain table is a run, and a sheet with no other of its system needs no joining. Both are streamed.
  const byLabel = groupBy(
    sheets.filter(({ cast }) => cast.rules),
    ({ label }) => label,
  );
  const toJoin = sheets.filter((sheet) => sheet.cast.rules && (byLabel.get(sheet.label)?.length ?? 0) > 1);
  const readers = new Map<Sheet, RowReader>();
  const held: { sheet: Sheet; rows: Row[] }[] = [];
  for (const sheet of toJoin) {
    const reader = new RowReader(
      sheet,
      ownHeaders(sheet).map(([, header]) => header),
    );
    readers.set(sheet, reader);
    const rows: Row[] = [];
    for await (const some of readSheet(sheet, reader, source)) for (const row of some) rows.push(row);
    held.push({ sheet, rows });
  }
  const all: Joined[] = [
    ...joinSheets(held),
    ...sheets.filter((sheet) => !readers.has(sheet)).map((sheet) => ({ sheets: [sheet] })),
  ];
  const isAnswered = ({ sheets }: Joined): boolean =>
    sheets.some(({ cast }) => !cast.rules || cast.has("answer") || cast.has("verdict"));
  const runs = (all.some(isAnswered) ? all.filter(isAnswered) : all).sort(
    (a, b) => sheets.indexOf(a.sheets[0] as Sheet) - sheets.indexOf(b.sheets[0] as Sheet),
  );

  const inRuns = new Set(sheets.flatMap(({ files }) => files));
  const summaries = [...source.headers].filter(([file]) => !inRuns.has(file));
  return runs.flatMap((run) => {
    const [first] = run.sheets;
    const [own] = first?.files ?? [];
    if (!first || !own) return [];
    // A summary describes the run beside it, unless it could as well be another run's.
    const rivals = runs.filter(
      ({ sheets: [other] }) => other?.label === first.label && other?.files[0]?.folder === own.folder,
    );
    const beside = summaries.filter(([file, header]) => {
      if (file.folder !== own.folder || (rivals.length > 1 && file.name.replace(/_(stats|summary)/, "") !== own.name))
        return false;
      return (
        statedIn(header, { file: null }, first).length ||
        aboutValue([header], [...ABOUT.system, ...ABOUT.reasoner, ...ABOUT.judge])
      );
    });
    const headers = new Map([...run.sheets.flatMap(ownHeaders), ...beside]);
    return runOf({ ...run, upload, source, headers, readers, isAlone: runs.length === 1, refiner }, first);
  });
}
