import { LRUCache } from "lru-cache";
import { differ, type PairTests, type Rank, rankRange, separationOf, testPairs } from "@/lib/core/stats";
import { lengthsDiffer, rewardsBrevity } from "./answer-length";
import { type Contender, clustersOf, type Measure } from "./contender";

export type Ranking = {
  rank: Rank;
  /** The runs that it is ranked among, itself included. */
  of: number;
  /** It rests on a gap in token F1 to a run whose answers are over twice or under half as long. */
  lengthsDiffer: boolean;
};

export type Ranker = {
  rankingOf(contender: Contender): Ranking | null;
  /** Whether the paired test tells two of the public, ranked runs apart. */
  areApart(one: Contender, other: Contender): boolean;
};

/** A cohort's public runs, in the order of their tests, and the rankings that have been read from those, by scoring. */
type Tested = { scorings: string[]; tests: PairTests; rankings: Map<string, Ranking> };

/** By measure and task set. Scorings never change, so a test between two of them holds for ever. */
const tested = new LRUCache<string, Tested>({
  maxSize: 16_000_000,
  sizeCalculation: ({ tests: { runs } }) => 100 + runs.length * ((runs.length >> 1) + (runs[0]?.shifts.length ?? 0)),
});

function publicTests(rivals: ReadonlyMap<string, Contender>, measure: Measure, amongChosen: boolean): Tested {
  const { benchmark, track, metric, ability } = measure;
  // The cache's key has the cohort's oldest run, which a new run does not change. So only the new run's pairs are
  // tested.
  const oldest = [...rivals.keys()].at(-1);
  // For a hand-picked set of runs it also has their number, so that their tests do not evict those of the whole board.
  const cohort = amongChosen ? [oldest, rivals.size] : oldest;
  const key = JSON.stringify([benchmark.id, track.id, metric.id, metric.range, metric.direction, ability, cohort]);
  const found = tested.get(key);
  const known = found?.scorings.every((scoring) => rivals.has(scoring)) ? found : undefined;
  if (known?.scorings.length === rivals.size) return known;
  const old = new Set(known?.scorings);
  const added = [...rivals.values()].filter(({ scoring }) => !old.has(scoring));
  const sums = added.flatMap((contender) => clustersOf(contender, measure) ?? []);
  const scorings = [...old, ...added.map(({ scoring }) => scoring)];
  const fresh = { scorings, tests: testPairs(sums, metric.range, known?.tests), rankings: new Map() };
  tested.set(key, fresh);
  return fresh;
}

/**
 * Ranks any of one cohort's rankable runs, which come newest first. A private run gets the rank that it would have if
 * it alone were published, and moves no other.
 */
export function rankerOf(rankable: readonly Contender[], measure: Measure, amongChosen = false): Ranker {
  const { range, direction } = measure.metric;
  const rivals = new Map(rankable.filter(({ isPublic }) => isPublic).map((rival) => [rival.scoring, rival]));
  const members = new Set(rankable);
  const { scorings, tests, rankings } = publicTests(rivals, measure, amongChosen);
  const places = new Map(scorings.map((scoring, at) => [scoring, at]));
  const rankingOf = (contender: Contender): Ranking | null => {
    const own = members.has(contender) && clustersOf(contender, measure);
    if (!own) return null;
    const known = rankings.get(contender.scoring);
    if (known) return known;
    const among = contender.isPublic ? tests : testPairs([own], range, tests);
    const separation = separationOf(among, places.get(contender.scoring) ?? scorings.length);
    const isUnlike = (at: number): boolean =>
      lengthsDiffer(contender.report, (rivals.get(scorings[at] ?? "") ?? contender).report, measure.ability);
    const ranking = {
      rank: rankRange(separation, among.runs.length, direction === "lower" ? "lower" : "higher"),
      of: among.runs.length,
      lengthsDiffer: rewardsBrevity(measure) && (separation.above.some(isUnlike) || separation.below.some(isUnlike)),
    };
    rankings.set(contender.scoring, ranking);
    return ranking;
  };
  const areApart = (one: Contender, other: Contender): boolean =>
    differ(tests, places.get(one.scoring) ?? -1, places.get(other.scoring) ?? -1);
  return { rankingOf, areApart };
}
