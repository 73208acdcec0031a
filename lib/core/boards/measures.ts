import { type Ability, type Benchmark, type Metric, metricsOf, type Track } from "@/lib/core/benchmarks";
import { MATCH, standInFor } from "@/lib/core/benchmarks/stand-in";
import { type Contender, errorsOf, figureOf, type Measure } from "./contender";
import { SERVER_JUDGE } from "./judges";

export type BoardChoice = {
  metric?: string;
  ability?: string;
  /** The runs were chosen for one view, and are not those of the track's own board. */
  amongChosen?: boolean;
};

/** The track's headline, until the server's own judge has graded every public run that is complete on it. */
function defaultMetric(metrics: readonly Metric[], contenders: readonly Contender[]): Metric {
  const [first] = metrics;
  if (!first) throw new Error("A track always has a metric.");
  const listed = contenders.filter(({ isPublic }) => isPublic);
  // A permanent link may hold only scorings from before `match` existed. Its board is ranked by the first metric that
  // they have.
  const available = first.id === MATCH && metrics.find(({ id }) => listed.some(({ sums }) => id in sums));
  const headline = available || first;
  const isJudged = ({ sums }: Contender): boolean => Boolean(sums[SERVER_JUDGE]?.complete);
  const complete = listed.filter(
    (contender) =>
      !contender.isControl &&
      !errorsOf(contender).length &&
      (contender.sums[headline.id]?.complete || contender.sums[MATCH]?.complete || isJudged(contender)),
  );
  const covered = complete.length > 0 && complete.every(isJudged);
  return (covered && metrics.find(({ id }) => id === SERVER_JUDGE)) || headline;
}

/** Those that the definition lists come first, in its order. Only a key may add others, as an upload could add any number. */
function abilitiesOf(benchmark: Benchmark, metrics: readonly Metric[], contenders: readonly Contender[]): Ability[] {
  const has = ({ id }: Ability): boolean =>
    contenders.some((contender) => metrics.some((metric) => figureOf(contender, metric.id, id)));
  const listed = benchmark.abilities.filter(has);
  const keyed = new Set(
    contenders
      .filter(({ keyVersion }) => keyVersion !== null)
      .flatMap(({ report }) => metrics.flatMap(({ id }) => Object.keys(report.metrics[id]?.abilities ?? {}))),
  );
  for (const { id } of listed) keyed.delete(id);
  return [...listed, ...[...keyed].sort().map((id) => ({ id, name: id }))];
}

export type Measures = Measure & {
  /** What the board ranks by when no metric is chosen, and what then ranks the runs that name no judge. */
  byDefault: { metric: Metric; standIn: Metric | null };
  /** The metrics and abilities that some run has a figure on. */
  metrics: Metric[];
  abilities: Ability[];
};

/** What a board measures by, given what was asked for and what its runs have. */
export function measuresOf(
  benchmark: Benchmark,
  track: Track,
  contenders: readonly Contender[],
  choice: BoardChoice,
): Measures & { metricOf(contender: Contender): Metric } {
  const listed = metricsOf(
    benchmark,
    track,
    contenders.map(({ report }) => report),
  ).filter((metric, at) => metric.listed || at === 0);
  const usual = defaultMetric(listed, contenders);
  const byDefault = { metric: usual, standIn: standInFor(usual, listed) };
  const chosen = listed.find(({ id }) => id === choice.metric);
  const metric = chosen ?? usual;
  const standIn = chosen ? null : byDefault.standIn;
  const abilities = abilitiesOf(benchmark, standIn ? [metric, standIn] : [metric], contenders);
  return {
    benchmark,
    track,
    metric,
    ability: abilities.find(({ id }) => id === choice.ability)?.id,
    byDefault,
    metrics: listed.filter((one) => one === metric || contenders.some((contender) => figureOf(contender, one.id))),
    abilities,
    metricOf: (contender) =>
      standIn && contender.judge === null && figureOf(contender, standIn.id) ? standIn : metric,
  };
}
