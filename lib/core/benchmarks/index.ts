import { amemgym } from "./amemgym";
import { beam } from "./beam";
import { Benchmark } from "./definition";
import { halumem } from "./halumem";
import { lifeside } from "./lifeside";
import { locomo } from "./locomo";
import { longmemeval } from "./longmemeval";
import { memgym } from "./memgym";
import { memoryagentbench } from "./memoryagentbench";
import { mmpo } from "./mmpo";
import { sandbox } from "./sandbox";
import { tau2 } from "./tau2";

export * from "./definition";
export * from "./names";
export { unlisted } from "./unlisted";

const definitions = [
  memgym,
  lifeside,
  mmpo,
  locomo,
  longmemeval,
  beam,
  memoryagentbench,
  halumem,
  amemgym,
  tau2,
  sandbox,
];

// Every command reads these as it starts. For so few, zod's generating code for the schema costs more than it saves.
export const builtInBenchmarks: Benchmark[] = definitions.map((definition) =>
  Benchmark.parse(definition, { jitless: true }),
);
export { Metric } from "./metric";
