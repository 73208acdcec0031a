import { type Ability, type Benchmark, type Metric, metricsOf, type Track } from "@/lib/core/benchmarks";
import type { Figure } from "@/lib/core/bundle";
import { cohortsOf, type Grouping, type Unranked, whyUnranked } from "./cohorts";
import { type Contender, figureOf, type Measure } from "./contender";
import { type Gain, gainOver, type Pairing, pairingsOf } from "./gains";
import { type Judge, judgeOf, SERVER_JUDGE } from "./judges";
import { type Ranking, rankerOf } from "./rankings";

export type Row = {
  contender: Contender;
  figure: Figure | null;
  ranking: Ranking | null;
  unranked: Unranked | null;
  pairings: Pairing[];
  /** At most one over each kind of baseline. */
  gains: Gain[];
};

export type Cohort = Omit<Grouping, "contenders"> & { rows: Row[] };

/** What a judge gave to answers that are wrong on purpose. */
export type Floor = { contender: Contender; metric: Metric; judge: Judge; figure: Figure };

export type Board = Measure & {
  /** The metrics and abilities that some run has a figure on. */
  metrics: Metric[];
  abilities: Ability[];
  cohorts: Cohort[];
  /** Runs of the track that have no figure by this measure. */
  unscored: Row[];
  floors: Floor[];
};

export type BoardChoice = { metric?: string; ability?: string };

export const rowsOf = ({ cohorts, unscored }: Pick<Board, "cohorts" | "unscored">): Row[] => [
  ...cohorts.flatMap(({ rows }) => rows),
  ...unscored,
];

/** The track's headline, until the server's own judge has graded every public run that is complete on it. */
function defaultMetric(metrics: readonly Metric[], contenders: readonly Contender[]): Metric {
  const [headline] = metrics;
  if (!headline) throw new Error("A track always has a metric.");
  const isJudged = ({ sums }: Contender): boolean => Boolean(sums[SERVER_JUDGE]?.complete);
  const complete = contenders.filter(
    (contender) =>
      contender.isPublic &&
      !contender.isControl &&
      !contender.blockedBy.length &&
      (contender.sums[headline.id]?.complete || isJudged(contender)),
  );
  const covered = complete.length > 0 && complete.every(isJudged);
  return (covered && metrics.find(({ id }) => id === SERVER_JUDGE)) || headline;
}

/** Those that the definition lists come first, in its order. Only a key may add others, as an upload could add any number. */
function abilitiesOf(benchmark: Benchmark, metric: Metric, contenders: readonly Contender[]): Ability[] {
  const idsOf = ({ report }: Contender): string[] => Object.keys(report.metrics[metric.id]?.abilities ?? {});
  const seen = new Set(contenders.flatMap(idsOf));
  const listed = benchmark.abilities.filter(({ id }) => seen.has(id));
  const keyed = new Set(contenders.filter(({ keyVersion }) => keyVersion !== null).flatMap(idsOf));
  for (const { id } of listed) keyed.delete(id);
  return [...listed, ...[...keyed].sort().map((id) => ({ id, name: id }))];
}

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

const tierOf = (row: Row): number => Number(!isComparable(row)) + Number(row.contender.isControl);

/** The one computation behind a board's page, its API reply, its exports and a run's standing. `contenders` are newest first. */
export function boardOf(
  benchmark: Benchmark,
  track: Track,
  contenders: readonly Contender[],
  choice: BoardChoice,
): Board {
  const listed = metricsOf(benchmark, track).filter((metric, at) => metric.listed || at === 0);
  const metric = listed.find(({ id }) => id === choice.metric) ?? defaultMetric(listed, contenders);
  const metrics = listed.filter((one) => one === metric || contenders.some((contender) => figureOf(contender, one.id)));
  const abilities = abilitiesOf(benchmark, metric, contenders);
  const measure = { benchmark, track, metric, ability: abilities.find(({ id }) => id === choice.ability)?.id };
  const baselines = contenders.filter(({ baseline }) => baseline);
  const rowOf = (contender: Contender, ranking: Ranking | null): Row => {
    const pairings = pairingsOf(contender, baselines);
    return {
      contender,
      figure: figureOf(contender, metric.id, measure.ability) ?? null,
      ranking,
      unranked: whyUnranked(contender, measure),
      pairings,
      gains: pairings.flatMap((pairing) => gainOver(contender, pairing, measure) ?? []),
    };
  };
  const isScored = (contender: Contender): boolean => figureOf(contender, metric.id, measure.ability) !== undefined;
  const merit = ({ figure }: Row): number => (figure?.value ?? 0) * (metric.direction === "lower" ? -1 : 1);
  const cohorts = cohortsOf(contenders.filter(isScored), measure).map(({ contenders: members, ...cohort }) => {
    const rankingOf = rankerOf(
      members.filter((contender) => !whyUnranked(contender, measure)),
      measure,
    );
    const rows = members.map((contender) => rowOf(contender, rankingOf(contender)));
    return { ...cohort, rows: rows.sort((a, b) => tierOf(a) - tierOf(b) || merit(b) - merit(a)) };
  });
  const ranked = ({ rows }: Cohort): number =>
    rows.filter(({ contender, ranking }) => contender.isPublic && ranking).length;
  return {
    ...measure,
    metrics,
    abilities,
    cohorts: cohorts.sort((a, b) => ranked(b) - ranked(a) || a.label.localeCompare(b.label, "en", { numeric: true })),
    unscored: contenders.filter((contender) => !isScored(contender)).map((contender) => rowOf(contender, null)),
    floors: floorsOf(contenders, track, metrics),
  };
}
