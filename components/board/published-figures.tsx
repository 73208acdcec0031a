import type { ReactNode } from "react";
import { Chart } from "@/components/charts/chart";
import { TrustMark } from "@/components/ui/marks";
import { Section } from "@/components/ui/section";
import { Switch } from "@/components/ui/tabs";
import { type Metric, sliceValueName } from "@/lib/core/benchmarks";
import type { Measure, Order } from "@/lib/core/boards";
import { type BoardView, boardHref, nextOrder } from "./address";
import { type Grid, publishedOf, quotedSeries } from "./published-grid";
import { GridTable, Sources } from "./published-table";
import { ReportedTable } from "./reported-table";

const APART = {
  reproduction: ["Reproductions", "Later reruns of a published result."],
  ablation: ["Ablations", "Variants that their authors ran to test one part of a method."],
  superseded: ["Superseded", "From an earlier version of the source, which has since replaced them."],
} as const;

type Props = { board: Measure; view: BoardView };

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
      x={{
        label: slice?.name ?? "Slice",
        categories: categories.map((value) => sliceValueName(board.benchmark, value)),
      }}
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
  const figures = board.benchmark.published.filter(({ track }) => track === board.track.id);
  if (figures.some(({ reportedBy }) => reportedBy)) {
    const description =
      "Each party used its own reasoner, prompts and judge, so these compare neither with one another nor with uploaded runs. They are over the whole track, and this site has not checked them.";
    return (
      <Section id="published" title={title} description={description}>
        <ReportedTable figures={figures} metrics={metrics} />
      </Section>
    );
  }
  const sort = { id: view.quotedSort, order: view.quotedOrder ?? "desc" };
  const sortHref = (id: string, first: Order): string =>
    boardHref(board, view, { quotedSort: id, quotedOrder: nextOrder(sort, id, first) });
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
          <GridTable
            label={grid.group === "main" ? "Published figures" : APART[grid.group][0]}
            grid={grid}
            sources={sources}
            sort={sort}
            sortHref={sortHref}
          />
          {grid.group === "main" && metric && <GridChart board={board} grid={grid} metric={metric} />}
        </div>
      ))}
      <Sources sources={sources} />
    </Section>
  );
}
