import type { Benchmark, Metric, Track } from "@/lib/core/benchmarks";
import type { Figure } from "@/lib/core/bundle";
import { compareNaturally } from "@/lib/core/natural-order";
import { namerOf } from "@/lib/core/parameters";
import { groupBy } from "@/lib/core/stats/group-by";
import { cohortsOf, type Grouping, type Unranked, whyUnranked } from "./cohorts";
import { type Contender, figureOf, type Measure } from "./contender";
import { type Gain, gainOver, type Pairing, pairingsOf } from "./gains";
import { type Judge, judgeOf } from "./judges";
import { type BoardChoice, type Measures, measuresOf } from "./measures";
import { memoized } from "./memoized";
import { type Ranker, type Ranking, rankerOf } from "./rankings";

export type Row = {
  contender: Contender;
  /** Its system, with the parameters that tell it from the board's other runs of that system. */
  name: string;
  /** The metric of its figure, rank and gains, which is that of its cohort. */
  metric: Metric;
  figure: Figure | null;
  ranking: Ranking | null;
  unranked: Unranked | null;
  pairings: Pairing[];
  /** At most one over each kind of baseline. */
  gains: Gain[];
};

export type Cohort = Omit<Grouping, "contenders"> &
  Pick<Ranker, "areApart"> & {
    /** The board's metric, or `byDefault.standIn` in a cohort of runs that name no judge. */
    metric: Metric;
    rows: Row[];
    /** Set where a view groups runs by reasoner, and this is one group of a cohort. */
    reasoner?: string | null;
  };

/** What a judge gave to answers that are wrong on purpose. */
export type Floor = { contender: Contender; metric: Metric; judge: Judge; figure: Figure };

export type Board = Measures & {
  cohorts: Cohort[];
  /** Runs of the track that have no figure by this measure. */
  unscored: Row[];
  floors: Floor[];
};

export const rowsOf = memoized(({ cohorts, unscored }: Pick<Board, "cohorts" | "unscored">): readonly Row[] => [
  ...cohorts.flatMap(({ rows }) => rows),
  ...unscored,
]);

/** The board as one of its cohorts is measured. */
export const boardFor = memoized(
  <Whole extends Board>(board: Whole, { metric }: Pick<Cohort, "metric">): Whole => ({
    ...board,
    metric,
  }),
);

function floorsOf(contenders: readonly Contender[], track: Track, metrics: readonly Metric[]): Floor[] {
  return contenders
    .filter(({ isControl, isPublic }) => isControl && isPublic)
    .flatMap((contender) =>
      metrics.flatMap((metric) => {
        const [judge, figure] = [judgeOf(contender, { track, metric }), figureOf(contender, metric.id)];
        return judge && figure ? { contender, metric, judge, figure } : [];
      }),
    );
}

/** Whether a run is complete and sound, so that it is sorted among the others even where it has no rank. */
export function isComparable({ unranked }: Row): boolean {
  return !unranked || unranked.code === "unnamed-judge" || unranked.code === "no-direction";
}

/** Comparable runs are listed first, then those that are incomplete or unsound, and controls last. */
const tierOf = (row: Row): number => Number(!isComparable(row)) + Number(row.contender.isControl);

/** Higher is better, whichever way the metric points. */
export const meritOf = ({ figure, metric }: Row): number =>
  (figure?.value ?? 0) * (metric.direction === "lower" ? -1 : 1);

/**
 * The one computation behind a board's page, its API reply, its exports and a run's standing. `contenders` are newest
 * first. All of them count in the ranks, but only those that are `wanted` get a row.
 */
export function boardOf(
  benchmark: Benchmark,
  track: Track,
  contenders: readonly Contender[],
  choice: BoardChoice,
  wanted: (contender: Contender) => boolean = () => true,
): Board {
  const { metricOf, ...measures } = measuresOf(benchmark, track, contenders, choice);
  const { ability } = measures;
  const baselines = contenders.filter(({ baseline }) => baseline);
  const nameOf = namerOf(contenders.filter(wanted));
  const rowOf = (contender: Contender, measure: Measure, ranking: Ranking | null): Row => {
    const pairings = pairingsOf(contender, baselines);
    return {
      contender,
      name: nameOf(contender),
      metric: measure.metric,
      figure: figureOf(contender, measure.metric.id, ability) ?? null,
      ranking,
      unranked: whyUnranked(contender, measure),
      pairings,
      gains: pairings.flatMap((pairing) => gainOver(contender, pairing, measure) ?? []),
    };
  };
  const isScored = (contender: Contender): boolean => Boolean(figureOf(contender, metricOf(contender).id, ability));
  const cohorts = [...groupBy(contenders.filter(isScored), metricOf)].flatMap(([metric, scored]) => {
    const measure = { benchmark, track, metric, ability };
    return cohortsOf(scored, measure).flatMap(({ contenders: members, id, label, ...grouping }): Cohort[] => {
      if (!members.some(wanted)) return [];
      const rankable = members.filter((contender) => !whyUnranked(contender, measure));
      const { rankingOf, areApart } = rankerOf(rankable, measure, choice.amongChosen);
      const rows = members.filter(wanted).map((contender) => rowOf(contender, measure, rankingOf(contender)));
      rows.sort((a, b) => tierOf(a) - tierOf(b) || meritOf(b) - meritOf(a));
      const note = metric === measures.metric ? "" : ` · no judge named, so ranked by ${metric.name}`;
      return [{ ...grouping, id: id + metric.id, label: label + note, metric, areApart, rows }];
    });
  });
  const ranked = ({ rows }: Cohort): number =>
    rows.filter(({ contender, ranking }) => contender.isPublic && ranking).length;
  const unscored = contenders.filter((contender) => wanted(contender) && !isScored(contender));
  return {
    ...measures,
    cohorts: cohorts.sort((a, b) => ranked(b) - ranked(a) || compareNaturally(a.label, b.label)),
    unscored: unscored.map((contender) => rowOf(contender, measures, null)),
    floors: floorsOf(contenders, track, measures.metrics),
  };
}
