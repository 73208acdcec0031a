import type { Benchmark, Metric, Track } from "@/lib/core/benchmarks";
import type { Baseline, Figure, TrackReport } from "@/lib/core/bundle";
import { ownValue } from "@/lib/core/own-value";
import type { Parameters } from "@/lib/core/parameters";
import { IMPLAUSIBLE_VERDICTS } from "@/lib/core/scoring/integrity/codes";
import type { ClusterSums } from "@/lib/core/stats";

/** What may change about a run while its scoring stays the same. */
export type Listing = {
  run: string;
  scoring: string;
  ownerId: string;
  uploadId: string;
  /** Only public runs count in anyone else's rank or gain. */
  isPublic: boolean;
  isControl: boolean;
  isReference: boolean;
  baselineRunId: string | null;
};

export type MetricSums = {
  taskSet: string;
  complete: boolean;
  clusters: ClusterSums;
  abilityClusters: Record<string, ClusterSums>;
};

/** One track of one scoring. It never changes. */
export type ScoredTrack = {
  system: string;
  reasoner: string | null;
  organization: string | null;
  parameters: Parameters;
  baseline: Baseline | null;
  synthetic: boolean;
  hiddenKey: boolean;
  keyVersion: number | null;
  mode: string | null;
  judge: string | null;
  judgePrompt: string | null;
  /** The codes of the findings that cost it a rank. Read them through `errorsOf` and `hasImplausibleVerdicts`. */
  blockedBy: string[];
  /** Without what a hidden key withholds, for admins too, so that everyone sees the same board. */
  report: TrackReport;
  sums: Record<string, MetricSums>;
};

export type Contender = Listing & ScoredTrack & { canSeeTasks: boolean };

/** What runs are measured by: a metric, over a whole track or one of its abilities. */
export type Measure = { benchmark: Benchmark; track: Track; metric: Metric; ability?: string };

export function figureOf({ report }: Pick<Contender, "report">, metric: string, ability?: string): Figure | undefined {
  const whole = ownValue(report.metrics, metric);
  return ability === undefined ? whole : ownValue(whole?.abilities, ability);
}

/** Undefined wherever the figure is, so that no test or gain tells what a hidden key withholds. */
export function clustersOf(contender: Contender, { metric, ability }: Measure): ClusterSums | undefined {
  const sums = figureOf(contender, metric.id, ability) && contender.sums[metric.id];
  const clusters = ability === undefined ? sums?.clusters : sums?.abilityClusters[ability];
  // Equal fingerprints would reveal that two runs scored the same on every task, which a hidden key must not tell.
  return clusters && contender.hiddenKey ? { ...clusters, fingerprint: undefined } : clusters;
}

/** The findings that block a rank on every metric. */
export const errorsOf = ({ blockedBy }: Contender): string[] =>
  blockedBy.filter((code) => code !== IMPLAUSIBLE_VERDICTS);

/** Whether its figure on a metric is over only some of the track's tasks. */
export const isPartial = ({ sums }: Contender, metric: string): boolean => !ownValue(sums, metric)?.complete;
