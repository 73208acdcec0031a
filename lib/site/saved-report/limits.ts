// These keep a saved report small enough to send by mail, however large its runs are.

/** Runs go by letters. */
export const MOST_REPORTED_RUNS = 26;
export const MOST_REPORTED_TASKS = 50;
/** Of a step's messages, of its memory entries, and of what was retrieved. */
export const MOST_TRACE_ROWS = 6;
/** The middle of a longer message, entry or retrieved text is cut out. One with no evidence in it only gives context. */
export const LONGEST_EVIDENCE = 1000;
export const LONGEST_CONTEXT = 500;
