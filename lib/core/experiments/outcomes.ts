import { type Metric, sliceName, sliceValueName } from "@/lib/core/benchmarks";
import { BASELINE_NAMES, type Board, figureOf, isPartial, type Row, rowsOf, wordsOf } from "@/lib/core/boards";
import { Baseline, type Estimate, type FunnelFigures, Stage, type TrackReport } from "@/lib/core/bundle";
import { ownValue } from "@/lib/core/own-value";
import { valuesOf } from "@/lib/core/parameters";
import { overSeeds } from "@/lib/core/stats/seeds";
import type { Setting } from "./settings";

/** Anything that was measured of a run, and so can be plotted against what was set. */
export type Outcome = Pick<Metric, "id" | "name" | "unit" | "range" | "direction"> & {
  kind: "metric" | "gain" | "ability" | "slice" | "stage" | "loss" | "cost";
  of(row: Row): Estimate | null | undefined;
};

/** A slice with more values than this names tasks more than it groups them. */
const MOST_SLICE_VALUES = 12;

const exactly = (value: number | null | undefined): Estimate | null =>
  value === null || value === undefined ? null : { value, low: null, high: null };

function scoreOutcomes({ metrics, metric, ability, abilities }: Board): Outcome[] {
  const scores = metrics.map(
    (one): Outcome => ({
      ...one,
      id: `metric.${one.id}`,
      kind: "metric",
      // A second metric that covers only some tasks is left out, or it would be read as covering them all.
      of: (row) =>
        one.id !== row.metric.id && isPartial(row.contender, one.id) ? null : figureOf(row.contender, one.id, ability),
    }),
  );
  const gains = Baseline.options.map(
    (kind): Outcome => ({
      ...metric,
      id: `gain.${kind}`,
      kind: "gain",
      name: `Gain over ${BASELINE_NAMES[kind]}`,
      range: null,
      of: ({ gains: own }) => own.find(({ baseline }) => baseline.kind === kind),
    }),
  );
  const parts = (ability || abilities.length < 2 ? [] : abilities).map(
    ({ id, name }): Outcome => ({
      ...metric,
      id: `ability.${id}`,
      kind: "ability",
      name: `${metric.name} on ${name}`,
      of: ({ contender }) => figureOf(contender, metric.id, id),
    }),
  );
  return [...scores, ...gains, ...parts];
}

function sliceOutcomes(board: Board): Outcome[] {
  const { benchmark, metric, ability } = board;
  const slicesOf = ({ contender }: Row): Record<string, Record<string, Estimate>> =>
    (!ability && ownValue(contender.report.metrics, metric.id)?.slices) || {};
  const all = rowsOf(board).map(slicesOf);
  return [...new Set(all.flatMap(Object.keys))].flatMap((slice) => {
    const found = all.flatMap((slices) => Object.keys(ownValue(slices, slice) ?? {}).map((value) => ({ value })));
    const values = valuesOf(found, "value");
    return (values.length > 1 && values.length <= MOST_SLICE_VALUES ? values : []).map(
      (value): Outcome => ({
        ...metric,
        id: `slice.${slice}.${value}`,
        kind: "slice",
        name: `${metric.name}, ${sliceName(benchmark, slice).toLowerCase()} ${sliceValueName(benchmark, value)}`,
        of: (row) => ownValue(ownValue(slicesOf(row), slice), value),
      }),
    );
  });
}

function funnelOutcomes({ ability }: Board): Outcome[] {
  const funnelOf = ({ contender: { report } }: Row): FunnelFigures | undefined =>
    ability ? ownValue(report.funnel?.abilities, ability) : report.funnel;
  const share = { unit: "percent", range: [0, 1] } satisfies Partial<Outcome>;
  const through = Stage.options.map(
    (stage): Outcome => ({
      ...share,
      id: `stage.${stage}`,
      kind: "stage",
      name: `Share ${stage}`,
      direction: "higher",
      of: (row) => {
        const funnel = funnelOf(row);
        const tasks = funnel?.stages[stage]?.tasks;
        return funnel?.told && tasks !== undefined ? exactly(tasks / funnel.told) : null;
      },
    }),
  );
  const losses = Stage.options.map(
    (stage): Outcome => ({
      ...share,
      id: `loss.${stage}`,
      kind: "loss",
      name: `Score lost as not ${stage}`,
      direction: "lower",
      of: (row) => exactly(funnelOf(row)?.stages[stage]?.cost),
    }),
  );
  return [...through, ...losses];
}

function costOutcomes({ ability }: Board): Outcome[] {
  const cost = (
    id: string,
    name: string,
    unit: Metric["unit"],
    of: (report: TrackReport) => number | null,
  ): Outcome => ({
    id,
    kind: "cost",
    name,
    unit,
    range: null,
    direction: "lower",
    of: ({ contender }) => exactly(of(contender.report)),
  });
  // Harnesses write 0 for a cost or a token count that they did not track.
  return [
    cost("tokens", "Input tokens a task", "tokens", ({ usage }) => usage.inputTokens || null),
    cost("output", "Output tokens a task", "tokens", ({ usage }) => usage.outputTokens || null),
    cost("cost", "Dollars per 1,000 tasks", "number", ({ usage }) => (usage.costUsd ? 1000 * usage.costUsd : null)),
    cost("seconds", "Seconds a task", "number", ({ usage }) => usage.seconds || null),
    cost("context", "Characters retrieved", "tokens", ({ contextChars }) => contextChars),
    cost("words", "Words an answer", "number", (report) => wordsOf(report, ability)),
  ];
}

/** The outcomes that some run of the board has. */
export function outcomesOf(board: Board): Outcome[] {
  const rows = rowsOf(board);
  const all = [...scoreOutcomes(board), ...funnelOutcomes(board), ...costOutcomes(board), ...sliceOutcomes(board)];
  return all.filter(({ of }) => rows.some((row) => of(row)));
}

/** Null unless every run of the setting has it, so that all its figures are over the same seeds. */
export function estimateOf({ rows }: Setting, { of, range }: Outcome): Estimate | null {
  const estimates = rows.flatMap((row) => of(row) ?? []);
  if (estimates.length < rows.length) return null;
  return estimates.length > 1 ? overSeeds(estimates, range) : (estimates[0] ?? null);
}
