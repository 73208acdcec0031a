import { cpus, totalmem } from "node:os";
import { answers } from "./answers";
import { boards } from "./boards";
import { experiments } from "./experiments";
import { importers } from "./importers";
import { SEED } from "./inputs";
import { largeRuns } from "./large-runs";
import { polling } from "./polling";
import { snapshots } from "./snapshots";
import { startUp } from "./start-up";
import { stepping, traces } from "./traces";

const PARTS = new Map(
  Object.entries({
    "start-up": startUp,
    answers,
    stepping,
    boards,
    experiments,
    polling,
    "large-runs": largeRuns,
    importers,
    snapshots,
    traces,
  }),
);

const chosen = process.argv.length > 2 ? process.argv.slice(2) : [...PARTS.keys()];
const unknown = chosen.find((name) => !PARTS.has(name));
if (unknown) throw new Error(`There is no part "${unknown}". Name any of ${[...PARTS.keys()].join(", ")}.`);

console.log(
  `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.versions.node}, seed ${SEED}\n`,
);
console.log("| Work | Measured | Target |\n|---|---|---|");
for (const name of chosen) await PARTS.get(name)?.();
