import { miniSweAgentImporter } from "./agent/mini-swe-agent";
import { amemgymImporter } from "./amemgym";
import { bundleImporter } from "./bundle";
import { bundleKeyImporter } from "./bundle-key";
import { dynamicCheatsheetImporter } from "./dynamic-cheatsheet";
import type { Importer, KeyImporter } from "./importer";
import { inspectImporter } from "./inspect";
import { locomoImporter, locomoKeyImporter } from "./locomo";
import { longmemevalImporter, longmemevalKeyImporter } from "./longmemeval";
import { mem1Importer } from "./mem1/results";
import { memagentImporter } from "./memagent/results";
import { memgymImporters } from "./memgym";
import { memgymKeyImporter } from "./memgym/datasets";
import { mmpoKeyImporter } from "./mmpo-key";
import { tableImporter } from "./table";
import { tau2Importer } from "./tau2";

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
];

export const keyImporters: readonly KeyImporter[] = [
  memgymKeyImporter,
  mmpoKeyImporter,
  locomoKeyImporter,
  longmemevalKeyImporter,
  bundleKeyImporter,
];
