import type { Notice, Result, Task } from "@/lib/core/bundle";
import type { Graded } from "../grade";

/** Watches one track's results go by, for a pattern that no single line shows. */
export type Check = { see(result: Result, task: Task, graded: Graded): void; notices(): Notice[] };

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
