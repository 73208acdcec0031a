import type { Definition } from "./definition";

export const sandboxBenchmarks: Definition[] = [];
