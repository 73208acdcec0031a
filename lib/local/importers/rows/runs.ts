import { groupBy } from "@/lib/core/stats/group-by";
import type { ImportedRun } from "../importer";
import { aboutValue } from "./header";
import { type Joined, joinSheets } from "./join";
import { ABOUT } from "./names";
import type { Refiner } from "./placement";
import { runsNamed } from "./run";
import type { Sheet } from "./sheets";
import { summariesOf } from "./summaries";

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
  const headed = [...(sheets[0]?.source.headers.keys() ?? [])].filter((file) => !withRows.has(file));
  const folderOf = ({ sheets: [{ files }] }: Joined): string => files[0]?.folder ?? ".";
  const [neighbours, spare] = [groupBy(runs, folderOf), groupBy(headed, ({ folder }) => folder)];
  const parts = runs.map((run) => {
    const summaries = summariesOf(run, neighbours.get(folderOf(run)) ?? [], spare.get(folderOf(run)) ?? []);
    return { ...run, summaries, isAlone: runs.length === 1, refiner };
  });
  return runsNamed(parts);
}
