import { LRUCache } from "lru-cache";
import { type Rank, rankRange, type Separation, separateAll, separateFrom } from "@/lib/core/stats";
import { lengthsDiffer, rewardsBrevity } from "./answer-length";
import { type Contender, clustersOf, type Measure } from "./contender";

export type Ranking = {
  rank: Rank;
  /** The runs that it is ranked among, itself included. */
  of: number;
  /** It rests on a gap in token F1 to a run whose answers are over twice or under half as long. */
  lengthsDiffer: boolean;
};

/** Scorings never change, so their ids are all that a result depends on. */
const tested = new LRUCache<string, Separation[]>({
  maxSize: 4_000_000,
  sizeCalculation: (found, key) =>
    found.reduce((size, { above, below }) => size + above.length + below.length, key.length),
});

function remembered(key: string, test: () => Separation[]): Separation[] {
  const found = tested.get(key) ?? test();
  tested.set(key, found);
  return found;
}

/** Ranks one cohort's rankable runs. Each private run is placed among the public ones alone, and moves none of them. */
export function rankingsOf(rankable: readonly Contender[], measure: Measure): Map<Contender, Ranking> {
  const { track, metric, ability } = measure;
  const direction = metric.direction === "lower" ? "lower" : "higher";
  const rivals = rankable.filter(({ isPublic }) => isPublic).sort((a, b) => (a.scoring < b.scoring ? -1 : 1));
  const sums = rivals.flatMap((contender) => clustersOf(contender, measure) ?? []);
  const key = JSON.stringify([track.id, metric.id, ability, rivals.map(({ scoring }) => scoring)]);
  const amongPublic = remembered(key, () => separateAll(sums));
  const rankings = new Map<Contender, Ranking>();
  for (const contender of rankable) {
    const own = clustersOf(contender, measure);
    const separation = contender.isPublic
      ? amongPublic[rivals.indexOf(contender)]
      : own && remembered(key + contender.scoring, () => [separateFrom(own, sums)])[0];
    if (!separation) continue;
    const of = rivals.length + (contender.isPublic ? 0 : 1);
    const unlike = (at: number): boolean => lengthsDiffer(contender.report, (rivals[at] ?? contender).report);
    rankings.set(contender, {
      rank: rankRange(separation, of, direction),
      of,
      lengthsDiffer: rewardsBrevity(measure) && (separation.above.some(unlike) || separation.below.some(unlike)),
    });
  }
  return rankings;
}
