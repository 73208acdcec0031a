import { type Declared, InputError } from "@/lib/core/bundle";
import type { Upload } from "@/lib/local/files";
import { amemgymImporter } from "./amemgym";
import { beamKeyImporter } from "./beam/key";
import { bundleImporter, bundleKeyImporter } from "./bundle";
import { dynamicCheatsheetImporter } from "./dynamic-cheatsheet";
import { halumemKeyImporter } from "./halumem/key";
import type { ImportContext, ImportedRun, Importer, KeyImporter } from "./importer";
import { inspectImporter } from "./inspect";
import { locomoKeyImporter, refineLocomo } from "./locomo";
import { longmemevalKeyImporter } from "./longmemeval/key";
import { mem1Importer } from "./mem1";
import { memagentImporter } from "./memagent";
import { memgymImporters, memgymKeyImporter } from "./memgym";
import { memoryagentbenchKeyImporter } from "./memoryagentbench/key";
import { miniSweAgentImporter } from "./mini-swe-agent";
import { mmpoKeyImporter } from "./mmpo-key";
import { recognise, unrecognised } from "./recognise";
import { rowsImporter } from "./rows";
import { tau2Importer } from "./tau2";
import { reportingUnreadFiles } from "./unread-files";

export type { ImportedRun } from "./importer";
export { runsOfPart } from "./parts";
export { recognise } from "./recognise";
export { shownReading } from "./unread-files";

/** Tried in this order, so a format comes before any looser one that would also take its files. */
const importers: readonly Importer[] = [
  bundleImporter,
  ...memgymImporters,
  tau2Importer,
  miniSweAgentImporter,
  memagentImporter,
  mem1Importer,
  inspectImporter,
  amemgymImporter,
  dynamicCheatsheetImporter,
  rowsImporter({ locomo: refineLocomo }),
].map(reportingUnreadFiles);

/** An upload's runs, of which there is at least one, and the format that they were read as. */
export async function importRuns(
  upload: Upload,
  declared: Declared,
  context: ImportContext,
): Promise<{ format: string; runs: ImportedRun[] }> {
  const fallback = "Any harness can write a bundle or a plain table instead: see Formats in the manual.";
  const importer = recognise(upload, importers, fallback);
  const runs = await importer.read(upload, declared, context);
  if (runs.length) return { format: importer.id, runs };
  // The last importer takes any JSON, so its finding nothing says that the format is unknown.
  if (importer === importers.at(-1)) throw unrecognised(upload, importers, fallback);
  const problem = `this looks like ${importer.name}, but holds no results.`;
  throw new InputError({ file: upload.name }, problem, "Upload the harness's whole output.");
}

export const keyImporters: readonly KeyImporter[] = [
  memgymKeyImporter,
  memoryagentbenchKeyImporter,
  mmpoKeyImporter,
  beamKeyImporter,
  halumemKeyImporter,
  locomoKeyImporter,
  longmemevalKeyImporter,
  bundleKeyImporter,
];
