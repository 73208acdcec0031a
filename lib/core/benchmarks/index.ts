import { amemgym } from "./amemgym";
import { Benchmark } from "./definition";
import { lifeside } from "./lifeside";
import { locomo } from "./locomo";
import { longmemeval } from "./longmemeval";
import { memgym } from "./memgym";
import { mmpo } from "./mmpo";
import { sandbox } from "./sandbox";
import { tau2 } from "./tau2";

export * from "./definition";
export * from "./names";
export { unlisted } from "./unlisted";

const definitions = [memgym, lifeside, mmpo, locomo, longmemeval, amemgym, tau2, sandbox];

export const builtInBenchmarks: Benchmark[] = definitions.map((definition) => Benchmark.parse(definition));
export { Metric } from "./metric";
