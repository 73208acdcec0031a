import { agentImporters, agentKeyImporters } from "./agent-formats";
import { bundleImporter } from "./bundle";
import { bundleKeyImporter } from "./bundle-key";
import { conversationImporters, conversationKeyImporters } from "./conversation-formats";
import type { Importer, KeyImporter } from "./importer";
import { mmpoImporters, mmpoKeyImporters } from "./mmpo-formats";

export type { ImportedRun, Importer, KeyImporter } from "./importer";
export { recognise } from "./recognise";

/** Tried in this order, so a format comes before any looser one that would also take its files. */
export const importers: readonly Importer[] = [
  bundleImporter,
  ...agentImporters,
  ...mmpoImporters,
  ...conversationImporters,
];

export const keyImporters: readonly KeyImporter[] = [
  ...agentKeyImporters,
  ...mmpoKeyImporters,
  ...conversationKeyImporters,
  bundleKeyImporter,
];
