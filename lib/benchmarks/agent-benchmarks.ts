import type { Definition } from "./definition";
import { memgym } from "./memgym";
import { tau2 } from "./tau2";

export const agentBenchmarks: Definition[] = [memgym, tau2];
