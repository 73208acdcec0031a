import type { Grader } from "./grader";

export const conversationGraders: Record<string, Grader> = {};
