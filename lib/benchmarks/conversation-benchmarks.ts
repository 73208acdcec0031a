import { amemgym } from "./amemgym";
import type { Definition } from "./definition";
import { locomo } from "./locomo";
import { longmemeval } from "./longmemeval";

export const conversationBenchmarks: Definition[] = [locomo, longmemeval, amemgym];
