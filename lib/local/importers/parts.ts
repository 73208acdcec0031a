import type { ImportedRun } from "./importer";

/**
 * The run that was stored as this part of its upload. A part is a file's path with any system's name after it, and that
 * name comes or goes when the owner changes the field that splits the rows. The file's runs then take its place.
 */
export function runsOfPart(runs: readonly ImportedRun[], part: string): ImportedRun[] {
  const same = runs.filter((run) => run.part === part);
  if (same.length) return same;
  const ofFile = runs.filter((run) => run.part.startsWith(`${part} `) || part.startsWith(`${run.part} `));
  return ofFile.length || runs.length > 1 ? ofFile : [...runs];
}
