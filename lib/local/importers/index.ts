import { amemgymImporter } from "./amemgym";
import { bundleImporter, bundleKeyImporter } from "./bundle";
import { dynamicCheatsheetImporter } from "./dynamic-cheatsheet";
import type { Importer, KeyImporter } from "./importer";
import { inspectImporter } from "./inspect";
import { locomoImporter, locomoKeyImporter } from "./locomo";
import { longmemevalImporter, longmemevalKeyImporter } from "./longmemeval";
import { mem1Importer } from "./mem1";
import { memagentImporter } from "./memagent";
import { memgymImporters, memgymKeyImporter } from "./memgym";
import { miniSweAgentImporter } from "./mini-swe-agent";
import { mmpoKeyImporter } from "./mmpo-key";
import { tableImporter } from "./table";
import { tau2Importer } from "./tau2";
import { reportingUnreadFiles } from "./unread-files";

export type { ImportedRun, Importer, KeyImporter } from "./importer";
export { recognise } from "./recognise";

/** Tried in this order, so a format comes before any looser one that would also take its files. */
export const importers: readonly Importer[] = [
  bundleImporter,
  ...memgymImporters,
  tau2Importer,
  miniSweAgentImporter,
  memagentImporter,
  mem1Importer,
  inspectImporter,
  amemgymImporter,
  dynamicCheatsheetImporter,
  longmemevalImporter,
  locomoImporter,
  tableImporter,
].map(reportingUnreadFiles);

export const keyImporters: readonly KeyImporter[] = [
  memgymKeyImporter,
  mmpoKeyImporter,
  locomoKeyImporter,
  longmemevalKeyImporter,
  bundleKeyImporter,
];
