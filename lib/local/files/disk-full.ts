/** The last is how SQLite says it. */
export const isDiskFull = (error: unknown): boolean => /ENOSPC|EDQUOT|EFBIG|disk is full/.test(String(error));
