import type { Importer } from "../importer";
import { memgymTau2 } from "./tau2";

const tracks = [memgymTau2];

/** One upload may hold several of MemGym's tracks, so whichever is recognised first reads them all. */
export const memgymImporters: Importer[] = tracks.map((track) => ({
  ...track,
  async read(upload, declared) {
    const present = tracks.filter(({ recognises }) => recognises(upload));
    return (await Promise.all(present.map(({ read }) => read(upload, declared)))).flat();
  },
}));
