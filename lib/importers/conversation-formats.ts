import { amemgymImporter } from "./amemgym";
import { dynamicCheatsheetImporter } from "./dynamic-cheatsheet";
import type { Importer, KeyImporter } from "./importer";
import { inspectImporter } from "./inspect";
import { locomoImporter, locomoKeyImporter } from "./locomo";
import { longmemevalImporter, longmemevalKeyImporter } from "./longmemeval";
import { tableImporter } from "./table";

export const conversationImporters: Importer[] = [
  inspectImporter,
  amemgymImporter,
  dynamicCheatsheetImporter,
  longmemevalImporter,
  locomoImporter,
  tableImporter,
];
export const conversationKeyImporters: KeyImporter[] = [locomoKeyImporter, longmemevalKeyImporter];
