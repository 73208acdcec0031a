import { type Cohort, meritOf, type Row } from "./board";
import { sameModel } from "./gains";
import { memoized } from "./memoized";

/** Who is first among some ranked runs, and whether that is more than chance. */
export type Lead = {
  leader: Row;
  runnerUp: Row | null;
  /** The public, ranked runs that it is first of, itself included. */
  of: number;
  /** Those of them that the paired tests cannot tell from it. The lead is real if there are none. */
  tied: Row[];
  /** Whether the first two are known to share a reasoner, so that their gap is down to memory. */
  sameReasoner: boolean;
};

export const leadOf = memoized(({ rows, areApart }: Cohort): Lead | null => {
  const ranked = rows.filter(({ contender, ranking }) => contender.isPublic && ranking);
  const [leader, ...rest] = ranked.sort((a, b) => meritOf(b) - meritOf(a));
  if (!leader) return null;
  const [runnerUp = null] = rest;
  const { reasoner } = leader.contender;
  return {
    leader,
    runnerUp,
    of: ranked.length,
    tied: rest.filter(({ contender }) => !areApart(leader.contender, contender)),
    sameReasoner: reasoner !== null && sameModel(reasoner, runnerUp?.contender.reasoner ?? null),
  };
});
