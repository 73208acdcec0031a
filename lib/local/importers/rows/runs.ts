import { groupBy } from "@/lib/core/stats/group-by";
import type { UploadFile } from "@/lib/local/files";
import type { ImportedRun } from "../importer";
import { aboutValue } from "./header";
import { type Joined, joinSheets } from "./join";
import { ABOUT } from "./names";
import type { Refiner } from "./placement";
import { runOf } from "./run";
import type { Sheet } from "./sheets";
import { statedIn } from "./stated";

/** A plain table is a run of its own, unless its header names the same system as another's. */
function systemOf(sheet: Sheet): unknown {
  const stated = sheet.cast.rules ? "" : aboutValue(sheet.source.headerOf(sheet.files), ABOUT.system);
  return stated === undefined ? sheet : `${stated} ${sheet.label}`;
}

const isAnswered = ({ sheets }: Joined): boolean =>
  sheets.some(({ cast }) => !cast.rules || cast.has("answer", "verdict"));

/** Makes runs of the sheets, each with the summaries that stand beside it. */
export async function runsOf(sheets: Sheet[], refiner?: Refiner): Promise<ImportedRun[]> {
  const all: Joined[] = [];
  for (const group of groupBy(sheets, systemOf).values()) all.push(...(await joinSheets(group)));
  const runs = all.some(isAnswered) ? all.filter(isAnswered) : all;
  runs.sort((a, b) => sheets.indexOf(a.sheets[0]) - sheets.indexOf(b.sheets[0]));

  const withRows = new Set(sheets.flatMap(({ files }) => files));
  const placeOf = ({ sheets: [{ label, files }] }: Joined): string => `${label} ${files[0]?.folder}`;
  const neighbours = groupBy(runs, placeOf);
  return runs.map((run) => {
    const [first] = run.sheets;
    const [{ source }, [own]] = [first, first.files];
    // A summary describes the run beside it, unless it could as well be another run's.
    const isBeside = ({ folder, name }: UploadFile): boolean =>
      folder === own?.folder &&
      (neighbours.get(placeOf(run))?.length === 1 || name.replace(/_(stats|summary)/, "") === own.name);
    const summaries = [...source.headers]
      .filter(([file]) => !withRows.has(file) && isBeside(file))
      .filter(
        ([, header]) =>
          statedIn(header, first).length || aboutValue(header, [...ABOUT.system, ...ABOUT.reasoner, ...ABOUT.judge]),
      );
    return runOf({ ...run, summaries: summaries.map(([file]) => file), isAlone: runs.length === 1, refiner });
  });
}
