import type { Metric } from "./metric";

/** The ids of the server's verdict by rule, and of the verdicts that came with an upload. */
export const MATCH = "match";
export const UPLOADED_JUDGE = "judge";

/** Uploaded verdicts compare only under a named judge. Where a track lists `match` too, that ranks the runs that name none. */
export const standInFor = (headline: Pick<Metric, "id">, metrics: readonly Metric[]): Metric | null =>
  (headline.id === UPLOADED_JUDGE && metrics.find(({ id }) => id === MATCH)) || null;
