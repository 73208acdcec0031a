import type { Importer, KeyImporter } from "./importer";
import { mem1Importer } from "./mem1/results";
import { memagentImporter } from "./memagent/results";
import { mmpoKeyImporter } from "./mmpo-key";

export const mmpoImporters: Importer[] = [memagentImporter, mem1Importer];
export const mmpoKeyImporters: KeyImporter[] = [mmpoKeyImporter];
