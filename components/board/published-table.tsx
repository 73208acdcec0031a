import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { type Column, type DataRow, DataTable } from "@/components/ui/data-table";
import { formatCount, formatValue, signed } from "@/components/ui/format";
import { Absent } from "@/components/ui/marks";
import type { Metric, PublishedFigure } from "@/lib/core/benchmarks";
import { bestFirst, type Order, sortedBy } from "@/lib/core/boards";
import type { Grid, GridRow, Published } from "./published-grid";

function Quoted({ figure, metric, source }: { figure?: PublishedFigure; metric: Metric; source?: number }): ReactNode {
  if (!figure) return <Absent reason="not published" />;
  const { value, baselineValue, n, outOf } = figure;
  // Stored as a share, like the metric, but shown as the source printed it.
  const asPrinted = (share: number): string => (outOf ? (share * outOf).toFixed(2) : formatValue(share, metric));
  return (
    <span className="relative" title={n ? `n = ${formatCount(n)}` : undefined}>
      {asPrinted(value)}
      {outOf && <span className="text-muted"> of {outOf}</span>}
      {source && <sup className="absolute top-1 left-full ml-0.5 text-muted">{source}</sup>}
      {baselineValue !== undefined && (
        <span className="block whitespace-nowrap text-muted text-xs">
          gain {signed(value - baselineValue, asPrinted)}
        </span>
      )}
    </span>
  );
}

type Props = Pick<Published, "sources"> & {
  label: string;
  grid: Grid;
  sort?: { id?: string; order: Order };
  sortHref?: (id: string, first: Order) => string;
};

export function GridTable({ label, grid, sources, sort = { order: "desc" }, sortHref }: Props): ReactNode {
  const columns: Column[] = [
    { id: "system", header: "System", sortHref: sortHref?.("system", "asc"), className: "pinned" },
    ...(grid.rows.some(({ setting }) => setting) ? [{ id: "setting", header: "Measured on" }] : []),
    ...grid.columns.map(({ id, label, metric }) => ({
      id: `.${id}`,
      header: label,
      numeric: true,
      sortHref: sortHref?.(`.${id}`, bestFirst(metric.direction)),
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
      <div className="min-w-28 font-medium sm:min-w-36">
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
      label={label}
      columns={columns}
      rows={sortedBy(grid.rows, keyOf, sort.order).map(rowOf)}
      sort={sorted && { id: sorted.id, desc: sort.order === "desc" }}
    />
  );
}

export function Sources({ sources }: Pick<Published, "sources">): ReactNode {
  return (
    <ol aria-label="Sources" className="max-w-5xl space-y-1 text-muted text-xs">
      {sources.map(({ source, secondHand }, at) => (
        <li key={source} id={`source-${at + 1}`} className="wrap-anywhere target:text-ink">
          [{at + 1}] {secondHand && "Second-hand: "}
          {source}
        </li>
      ))}
    </ol>
  );
}
