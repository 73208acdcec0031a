import { miniSweAgentImporter } from "./agent/mini-swe-agent";
import type { Importer, KeyImporter } from "./importer";
import { memgymImporters } from "./memgym";
import { memgymKeyImporter } from "./memgym/datasets";
import { tau2Importer } from "./tau2";

export const agentImporters: Importer[] = [...memgymImporters, tau2Importer, miniSweAgentImporter];
export const agentKeyImporters: KeyImporter[] = [memgymKeyImporter];
