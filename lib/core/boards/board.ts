import { type Ability, type Benchmark, type Metric, metricsOf, type Track } from "@/lib/core/benchmarks";
import type { Figure } from "@/lib/core/bundle";
import { cohortsOf, type Grouping, type Unranked, whyUnranked } from "./cohorts";
import { type Entry, figureOf, type Measure } from "./entry";
import { type Gain, gainOver, type Pairing, pairingsOf } from "./gains";
import { type Judge, judgeOf, SERVER_JUDGE } from "./judges";
import { type Place, placesOf } from "./places";

export type Row = {
  entry: Entry;
  figure: Figure | null;
  place: Place | null;
  unranked: Unranked | null;
  pairings: Pairing[];
  /** At most one over each kind of baseline. */
  gains: Gain[];
};

export type Cohort = Omit<Grouping, "entries"> & { rows: Row[] };

/** What a judge gave to answers that are wrong on purpose. */
export type Floor = { entry: Entry; metric: Metric; judge: Judge; figure: Figure };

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
function defaultMetric(metrics: readonly Metric[], entries: readonly Entry[]): Metric {
  const [headline] = metrics;
  if (!headline) throw new Error("A track always has a metric.");
  const isJudged = ({ sums }: Entry): boolean => Boolean(sums[SERVER_JUDGE]?.complete);
  const contenders = entries.filter(
    (entry) =>
      entry.isPublic &&
      !entry.isControl &&
      !entry.blockedBy.length &&
      (entry.sums[headline.id]?.complete || isJudged(entry)),
  );
  const covered = contenders.length > 0 && contenders.every(isJudged);
  return (covered && metrics.find(({ id }) => id === SERVER_JUDGE)) || headline;
}

/** Those that the definition lists come first, in its order. Only a key may add others, as an upload could add any number. */
function abilitiesOf(benchmark: Benchmark, metric: Metric, entries: readonly Entry[]): Ability[] {
  const idsOf = ({ report }: Entry): string[] => Object.keys(report.metrics[metric.id]?.abilities ?? {});
  const seen = new Set(entries.flatMap(idsOf));
  const listed = benchmark.abilities.filter(({ id }) => seen.has(id));
  const keyed = new Set(entries.filter(({ keyVersion }) => keyVersion !== null).flatMap(idsOf));
  for (const { id } of listed) keyed.delete(id);
  return [...listed, ...[...keyed].sort().map((id) => ({ id, name: id }))];
}

function floorsOf(entries: readonly Entry[], track: Track, metrics: readonly Metric[]): Floor[] {
  return entries
    .filter(({ isControl, isPublic }) => isControl && isPublic)
    .flatMap((entry) =>
      metrics.flatMap((metric) => {
        const [judge, figure] = [judgeOf(entry, { track, metric }), figureOf(entry, metric.id)];
        return judge && figure ? { entry, metric, judge, figure } : [];
      }),
    );
}

/** Whether a run is complete and sound, so that it is sorted among the others even where it has no rank. */
export function isComparable({ unranked }: Row): boolean {
  return !unranked || unranked.code === "unnamed-judge" || unranked.code === "no-direction";
}

const tierOf = (row: Row): number => Number(!isComparable(row)) + Number(row.entry.isControl);

/** The one computation behind a board's page, its API reply, its exports and a run's standing. `entries` are newest first. */
export function boardOf(benchmark: Benchmark, track: Track, entries: readonly Entry[], choice: BoardChoice): Board {
  const listed = metricsOf(benchmark, track).filter((metric, at) => metric.listed || at === 0);
  const metric = listed.find(({ id }) => id === choice.metric) ?? defaultMetric(listed, entries);
  const metrics = listed.filter((one) => one === metric || entries.some((entry) => figureOf(entry, one.id)));
  const abilities = abilitiesOf(benchmark, metric, entries);
  const measure = { benchmark, track, metric, ability: abilities.find(({ id }) => id === choice.ability)?.id };
  const baselines = entries.filter(({ baseline }) => baseline);
  const rowOf = (entry: Entry, place: Place | null): Row => {
    const pairings = pairingsOf(entry, baselines);
    return {
      entry,
      figure: figureOf(entry, metric.id, measure.ability) ?? null,
      place,
      unranked: whyUnranked(entry, measure),
      pairings,
      gains: pairings.flatMap((pairing) => gainOver(entry, pairing, measure) ?? []),
    };
  };
  const isScored = (entry: Entry): boolean => figureOf(entry, metric.id, measure.ability) !== undefined;
  const merit = ({ figure }: Row): number => (figure?.value ?? 0) * (metric.direction === "lower" ? -1 : 1);
  const cohorts = cohortsOf(entries.filter(isScored), measure).map(({ entries: members, ...cohort }) => {
    const places = placesOf(
      members.filter((entry) => !whyUnranked(entry, measure)),
      measure,
    );
    const rows = members.map((entry) => rowOf(entry, places.get(entry) ?? null));
    return { ...cohort, rows: rows.sort((a, b) => tierOf(a) - tierOf(b) || merit(b) - merit(a)) };
  });
  const ranked = ({ rows }: Cohort): number => rows.filter(({ entry, place }) => entry.isPublic && place).length;
  return {
    ...measure,
    metrics,
    abilities,
    cohorts: cohorts.sort((a, b) => ranked(b) - ranked(a) || a.label.localeCompare(b.label, "en", { numeric: true })),
    unscored: entries.filter((entry) => !isScored(entry)).map((entry) => rowOf(entry, null)),
    floors: floorsOf(entries, track, metrics),
  };
}
