import type { Definition } from "./definition";
import { mmpo } from "./mmpo";

export const mmpoBenchmarks: Definition[] = [mmpo];
