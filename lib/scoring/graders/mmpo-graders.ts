import type { Grader } from "./grader";

export const mmpoGraders: Record<string, Grader> = {};
