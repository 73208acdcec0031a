import type { Grader } from "./grader";
import { mem1 } from "./mem1";
import { memagent } from "./memagent";

export const mmpoGraders: Record<string, Grader> = { mem1, memagent };
