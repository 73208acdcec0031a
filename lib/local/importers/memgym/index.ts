import type { Importer } from "../importer";
import { memgymCodeQa } from "./codeqa";
import { memgymDr } from "./dr";
import { memgymMemRm } from "./memrm";
import { memgymSwe } from "./swe";
import { memgymTau2 } from "./tau2";
import { memgymWebArena } from "./webarena";

export { memgymKeyImporter } from "./key";

const tracks = [memgymTau2, memgymSwe, memgymWebArena, memgymCodeQa, memgymDr, memgymMemRm];

/** One upload may hold several of MemGym's tracks, so whichever is recognised first reads them all. */
export const memgymImporters: Importer[] = tracks.map((track) => ({
  ...track,
  async read(upload, declared, context) {
    const present = tracks.filter(({ recognises }) => recognises(upload));
    return (await Promise.all(present.map(({ read }) => read(upload, declared, context)))).flat();
  },
}));
