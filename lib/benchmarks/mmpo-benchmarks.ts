import type { Definition } from "./definition";

export const mmpoBenchmarks: Definition[] = [];
