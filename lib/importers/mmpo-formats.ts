import type { Importer, KeyImporter } from "./importer";

export const mmpoImporters: Importer[] = [];
export const mmpoKeyImporters: KeyImporter[] = [];
