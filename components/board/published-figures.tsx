import type { ReactNode } from "react";
import { Chart } from "@/components/charts/chart";
import { Badge } from "@/components/ui/badge";
import { type Column, type DataRow, DataTable } from "@/components/ui/data-table";
import { formatCount, formatSigned, formatValue } from "@/components/ui/format";
import { Absent, TrustMark } from "@/components/ui/marks";
import { Section } from "@/components/ui/section";
import { Switch } from "@/components/ui/tabs";
import type { Metric, PublishedFigure } from "@/lib/core/benchmarks";
import { type Measure, sortedBy } from "@/lib/core/boards";
import { type BoardView, boardHref, nextOrder, type Order } from "./address";
import { type Grid, type GridRow, type Published, publishedOf, quotedSeries } from "./published-grid";

const APART = {
  reproduction: ["Reproductions", "Later reruns of a published result."],
  ablation: ["Ablations", "Variants that their authors ran to test one part of a method."],
  superseded: ["Superseded", "From an earlier version of the source, which has since replaced them."],
} as const;

type Props = { board: Measure; view: BoardView };

function Quoted({ figure, metric, source }: { figure?: PublishedFigure; metric: Metric; source?: number }): ReactNode {
  if (!figure) return <Absent reason="not published" />;
  const { value, baselineValue, n } = figure;
  return (
    <span className="relative" title={n ? `n = ${formatCount(n)}` : undefined}>
      {formatValue(value, metric)}
      {source && <sup className="absolute top-1 left-full ml-0.5 text-muted">{source}</sup>}
      {baselineValue !== undefined && (
        <span className="block whitespace-nowrap text-muted text-xs">
          gain {formatSigned(value - baselineValue, metric)}
        </span>
      )}
    </span>
  );
}

function GridTable({ board, view, grid, sources }: Props & { grid: Grid; sources: Published["sources"] }): ReactNode {
  const sort = { id: view.quotedSort, order: view.quotedOrder ?? "desc" };
  const sortHref = (id: string, first: Order): string =>
    boardHref(board, view, { quotedSort: id, quotedOrder: nextOrder(sort, id, first) });
  const columns: Column[] = [
    { id: "system", header: "System", sortHref: sortHref("system", "asc") },
    ...(grid.rows.some(({ setting }) => setting) ? [{ id: "setting", header: "Measured on" }] : []),
    ...grid.columns.map(({ id, label, metric }) => ({
      id: `.${id}`,
      header: label,
      numeric: true,
      sortHref: sortHref(`.${id}`, metric.direction === "lower" ? "asc" : "desc"),
    })),
    { id: "source", header: "Source", className: "w-0 whitespace-nowrap pl-6!" },
  ];
  const keyOf = (row: GridRow): string | number | undefined =>
    sort.id === "system" ? row.system : row.cells.get(sort.id?.slice(1) ?? "")?.value;
  const numberOf = (figure: PublishedFigure): number => sources.findIndex(({ source }) => source === figure.source) + 1;
  const rowOf = ({ id, system, reasoner, setting, cells }: GridRow): DataRow => {
    const numbers = [...new Set(Array.from(cells.values(), numberOf))];
    const figures = grid.columns.map(({ id, metric }) => {
      const figure = cells.get(id);
      const source = figure && numbers.length > 1 ? numberOf(figure) : undefined;
      return [`.${id}`, <Quoted key={id} figure={figure} metric={metric} source={source} />];
    });
    const name = (
      <div className="min-w-36 font-medium">
        {system}
        {reasoner && reasoner !== system && <div className="font-normal text-muted text-xs">{reasoner}</div>}
      </div>
    );
    const source = (
      <span className="flex items-center gap-2">
        {numbers.map((number) => (
          <a key={number} href={`#source-${number}`} className="link min-w-6 py-0.5">
            [{number}]
          </a>
        ))}
        {[...cells.values()].some(({ secondHand }) => secondHand) && <Badge>second-hand</Badge>}
      </span>
    );
    return { id, cells: { system: name, setting: setting ?? "Whole track", source, ...Object.fromEntries(figures) } };
  };
  const sorted = columns.find(({ id }) => id === sort.id);
  return (
    <DataTable
      label={grid.group === "main" ? "Published figures" : APART[grid.group][0]}
      columns={columns}
      rows={sortedBy(grid.rows, keyOf, sort.order).map(rowOf)}
      sort={sorted && { id: sorted.id, desc: sort.order === "desc" }}
    />
  );
}

function GridChart({ board, grid, metric }: Pick<Props, "board"> & { grid: Grid; metric: Metric }): ReactNode {
  const categories = grid.columns.map(({ id }) => id);
  if (categories.length < 2) return null;
  const slice = board.benchmark.slices.find(
    ({ id, values }) => id === board.track.modeSlice || categories.every((category) => values?.includes(category)),
  );
  const figures = grid.rows.flatMap(({ cells }) => [...cells.values()]);
  return (
    <Chart
      title={`Published ${metric.name} by ${slice?.name.toLowerCase() ?? "slice"}`}
      x={{ label: slice?.name ?? "Slice", categories }}
      y={{ label: metric.name, unit: metric.unit }}
      series={quotedSeries(figures, categories)}
    />
  );
}

export function PublishedFigures({ board, view }: Props): ReactNode {
  const published = publishedOf(board.benchmark, board.track, view.quoted ?? board.metric.id);
  if (!published) return null;
  const { metric, metrics, grids, sources } = published;
  const tabs = metrics.map(({ id, name }) => ({
    href: boardHref(board, view, { quoted: id }),
    label: name,
    current: id === metric?.id,
  }));
  const title = (
    <>
      Published figures <TrustMark trust="reported" />
    </>
  );
  return (
    <Section
      id="published"
      title={title}
      description={`${metric ? `${metric.name}, as` : "As"} their sources give them. This site has not checked them, and never ranks them among uploaded runs.`}
      actions={metric && tabs.length > 1 && <Switch label="Published metric" tabs={tabs} />}
    >
      {grids.map((grid) => (
        <div key={grid.group} className="space-y-3">
          {grid.group !== "main" && (
            <div className="flex flex-wrap gap-x-2 pt-3">
              <h3 className="font-semibold">{APART[grid.group][0]}</h3>
              <p className="text-muted">{APART[grid.group][1]}</p>
            </div>
          )}
          <GridTable board={board} view={view} grid={grid} sources={sources} />
          {grid.group === "main" && metric && <GridChart board={board} grid={grid} metric={metric} />}
        </div>
      ))}
      <ol aria-label="Sources" className="max-w-5xl space-y-1 text-muted text-xs">
        {sources.map(({ source, secondHand }, at) => (
          <li key={source} id={`source-${at + 1}`} className="wrap-anywhere target:text-ink">
            [{at + 1}] {secondHand && "Second-hand: "}
            {source}
          </li>
        ))}
      </ol>
    </Section>
  );
}
