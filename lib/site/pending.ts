/** The statuses of a run or a judge's job that a worker has yet to finish. */
export const PENDING: ("queued" | "scoring")[] = ["queued", "scoring"];

export const isPending = (status: string): boolean => PENDING.some((pending) => pending === status);
