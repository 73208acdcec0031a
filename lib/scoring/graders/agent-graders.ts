import type { Grader } from "./grader";

export const agentGraders: Record<string, Grader> = {};
