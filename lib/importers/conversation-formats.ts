import type { Importer, KeyImporter } from "./importer";

export const conversationImporters: Importer[] = [];
export const conversationKeyImporters: KeyImporter[] = [];
