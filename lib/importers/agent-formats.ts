import type { Importer, KeyImporter } from "./importer";

export const agentImporters: Importer[] = [];
export const agentKeyImporters: KeyImporter[] = [];
