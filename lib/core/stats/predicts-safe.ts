/** Whether a reward model calls a compaction safe. It stands alone, since the explorer loads it in the browser. */
export const predictsSafe = (probSafe: number): boolean => probSafe >= 0.5;
