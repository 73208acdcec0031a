import type { Series } from "@/components/charts/plot-spec";
import { type Benchmark, type Metric, type PublishedFigure, sliceValueName, type Track } from "@/lib/core/benchmarks";

type GridColumn = { id: string; label: string; metric: Metric };
export type GridRow = Pick<PublishedFigure, "system" | "reasoner"> & {
  id: string;
  /** Where the columns are metrics, the slice that the row is about. */
  setting?: string;
  cells: Map<string, PublishedFigure>;
};
export type Grid = { group: PublishedFigure["group"]; columns: GridColumn[]; rows: GridRow[] };

export type Published = {
  /** With slices as columns there is one metric at a time, out of `metrics`. Otherwise the columns are the metrics. */
  metric: Metric | null;
  metrics: Metric[];
  grids: Grid[];
  sources: Pick<PublishedFigure, "source" | "secondHand">[];
};

const WHOLE = "Whole track";
const GROUPS = ["main", "reproduction", "ablation", "superseded"] as const;

const systemOf = ({ system, reasoner }: PublishedFigure): string => JSON.stringify([system, reasoner]);

function gridRows(figures: readonly PublishedFigure[], bySlice: boolean): GridRow[] {
  const rows = new Map<string, GridRow>();
  for (const figure of figures) {
    const { system, reasoner, slice, metric, source } = figure;
    const [setting, column] = bySlice ? [undefined, slice ?? WHOLE] : [slice, metric];
    const first = systemOf(figure) + (setting ?? "");
    // Two sources may give one system different figures, and neither may hide the other.
    const id = rows.get(first)?.cells.has(column) ? first + source : first;
    const row = rows.get(id) ?? { id, system, reasoner, setting, cells: new Map() };
    rows.set(id, row);
    row.cells.set(column, figure);
  }
  return [...rows.values()];
}

/** A track's published figures as tables, one for each group. Null if it has none. */
export function publishedOf(benchmark: Benchmark, track: Track, wanted: string | undefined): Published | null {
  const all = benchmark.published.filter((figure) => figure.track === track.id);
  const ids = [...new Set([...track.metrics, ...all.map(({ metric }) => metric)])];
  const metrics = ids.flatMap((id) =>
    all.some(({ metric }) => metric === id) ? (benchmark.metrics.find((metric) => metric.id === id) ?? []) : [],
  );
  const [headline] = metrics;
  if (!headline) return null;
  const lines = gridRows(
    all.filter(({ metric }) => metric === headline.id),
    true,
  );
  const bySlice = new Set(all.map(systemOf)).size > 1 && lines.some(({ cells }) => cells.size > 1);
  const metric = bySlice ? (metrics.find(({ id }) => id === wanted) ?? headline) : null;
  const shown = all.filter((figure) => !metric || figure.metric === metric.id);
  const order = benchmark.slices.flatMap(({ values }) => values ?? []);
  const grids = GROUPS.flatMap((group) => {
    const figures = shown.filter((figure) => figure.group === group);
    const slices = figures.map(({ slice }) => slice ?? WHOLE);
    const columns = metric
      ? [...new Set([...order.filter((id) => slices.includes(id)), ...slices])].map((id) => ({
          id,
          label: sliceValueName(benchmark, id),
          metric,
        }))
      : metrics
          .filter(({ id }) => figures.some((figure) => figure.metric === id))
          .map((one) => ({ id: one.id, label: one.name, metric: one }));
    return figures.length ? { group, columns, rows: gridRows(figures, bySlice) } : [];
  });
  const sources = new Map(shown.map(({ source, secondHand }) => [source, { source, secondHand }]));
  return { metric, metrics, grids, sources: [...sources.values()] };
}

/** A dashed line for each system that has figures on these slices. */
export function quotedSeries(figures: readonly PublishedFigure[], slices: readonly string[]): Series[] {
  return gridRows(figures, true).flatMap(({ system, cells }) => {
    const points = slices.flatMap((slice, x) => {
      const y = cells.get(slice)?.value;
      return y === undefined ? [] : { x, y };
    });
    return points.length ? { name: `${system} (reported)`, points, line: true, quoted: true } : [];
  });
}
