import type { Definition } from "./definition";

export const conversationBenchmarks: Definition[] = [];
