import type { Definition } from "./definition";

export const agentBenchmarks: Definition[] = [];
