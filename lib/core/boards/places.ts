import { LRUCache } from "lru-cache";
import { type Rank, rankRange, type Separation, separateAll, separateFrom } from "@/lib/core/stats";
import { lengthsDiffer, rewardsBrevity } from "./answer-length";
import { clustersOf, type Entry, type Measure } from "./entry";

export type Place = {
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
export function placesOf(rankable: readonly Entry[], measure: Measure): Map<Entry, Place> {
  const { track, metric, ability } = measure;
  const direction = metric.direction === "lower" ? "lower" : "higher";
  const rivals = rankable.filter(({ isPublic }) => isPublic).sort((a, b) => (a.scoring < b.scoring ? -1 : 1));
  const sums = rivals.flatMap((entry) => clustersOf(entry, measure) ?? []);
  const key = JSON.stringify([track.id, metric.id, ability, rivals.map(({ scoring }) => scoring)]);
  const amongPublic = remembered(key, () => separateAll(sums));
  const places = new Map<Entry, Place>();
  for (const entry of rankable) {
    const own = clustersOf(entry, measure);
    const separation = entry.isPublic
      ? amongPublic[rivals.indexOf(entry)]
      : own && remembered(key + entry.scoring, () => [separateFrom(own, sums)])[0];
    if (!separation) continue;
    const of = rivals.length + (entry.isPublic ? 0 : 1);
    const unlike = (at: number): boolean => lengthsDiffer(entry.report, (rivals[at] ?? entry).report);
    places.set(entry, {
      rank: rankRange(separation, of, direction),
      of,
      lengthsDiffer: rewardsBrevity(measure) && (separation.above.some(unlike) || separation.below.some(unlike)),
    });
  }
  return places;
}
