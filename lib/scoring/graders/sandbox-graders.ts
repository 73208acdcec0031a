import type { Grader } from "./grader";

export const sandboxGraders: Record<string, Grader> = {};
