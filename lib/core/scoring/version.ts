/** Changes whenever a rule does, so that a stored scoring says which rules made it. */
export const SCORER_VERSION = 2;
