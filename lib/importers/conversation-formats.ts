import { amemgymImporter } from "./amemgym";
import type { Importer, KeyImporter } from "./importer";
import { locomoImporter, locomoKeyImporter } from "./locomo";

export const conversationImporters: Importer[] = [amemgymImporter, locomoImporter];
export const conversationKeyImporters: KeyImporter[] = [locomoKeyImporter];
