import { reliabilityOf } from "@/components/charts/reliability";
import { sliceValueName } from "@/lib/core/benchmarks";
import { type Cohort, type Row, sameJudge } from "@/lib/core/boards";
import type { Estimate } from "@/lib/core/bundle";
import { compareNaturally } from "@/lib/core/natural-order";
import { groupBy } from "@/lib/core/stats/group-by";
import type { SiteBoard } from "@/lib/site/queries/board";
import { quotedSeries } from "../published-grid";

import { type BoardPlot, comparable, MOST_LINES, measureName, nameOf, pointAt, publishedOn, scoreAxis } from "./parts";

const MOST_CATEGORIES = 40;
/** A limit on the slices that the definition does not list, since an upload could add any number. */
const MOST_SLICES = 12;

const inOrder = (values: Iterable<string>): string[] => [...new Set(values)].sort(compareNaturally);

type Line = { name: string; figures: Map<string, Estimate> };

function linePlot(board: SiteBoard, id: string, label: string, order: readonly string[], all: Line[]): BoardPlot[] {
  const lines = all.filter(({ figures }) => figures.size).slice(0, MOST_LINES);
  const seen = inOrder(lines.flatMap(({ figures }) => [...figures.keys()]));
  const values = [...new Set([...order.filter((value) => seen.includes(value)), ...seen])];
  if (values.length < 2) return [];
  const categories = values.slice(0, MOST_CATEGORIES);
  const notes = [
    all.length > MOST_LINES && `The first ${MOST_LINES} runs. Filter the board to see others.`,
    values.length > MOST_CATEGORIES && `The first ${MOST_CATEGORIES} of ${values.length} values.`,
  ];
  // A line between "yes" and "no", or between two domains, would suggest a trend.
  const isScale = categories.every((category) => /^\d/.test(category));
  const series = lines.map(({ name, figures }) => ({
    name,
    line: isScale,
    points: categories.flatMap((category, x) => {
      const figure = figures.get(category);
      return figure ? pointAt(x, figure) : [];
    }),
  }));
  return [
    {
      id,
      tab: label,
      title: `${measureName(board)} by ${label.toLowerCase()}`,
      series,
      caption: notes.filter(Boolean).join(" ") || undefined,
      x: { label, categories: categories.map((value) => sliceValueName(board.benchmark, value)) },
      y: scoreAxis(board),
      quoted: quotedSeries(publishedOn(board, board.metric.id), categories),
    },
  ];
}

export function slicePlots(board: SiteBoard, { rows }: Cohort): BoardPlot[] {
  if (board.ability) return [];
  const slicesOf = ({ contender }: Row): Map<string, Record<string, Estimate>> =>
    new Map(Object.entries(contender.report.metrics[board.metric.id]?.slices ?? {}));
  const uses = groupBy(
    rows.flatMap((row) => [...slicesOf(row).keys()]),
    (id) => id,
  );
  const commonFirst = [...uses].sort(([, a], [, b]) => b.length - a.length).map(([id]) => id);
  const listed = board.benchmark.slices.map(({ id }) => id);
  return [...new Set([...listed, ...commonFirst.slice(0, MOST_SLICES)])].flatMap((id) => {
    const slice = board.benchmark.slices.find((one) => one.id === id);
    const lines = rows.map((row) => ({
      name: nameOf(row),
      figures: new Map(Object.entries(slicesOf(row).get(id) ?? {})),
    }));
    return linePlot(board, `slice.${id}`, slice?.name ?? id, slice?.values ?? [], lines);
  });
}

/** A token budget or a number of objectives is a run's mode, so one system's line runs across cohorts. */
export function modePlot(board: SiteBoard, { judge }: Cohort): BoardPlot[] {
  const lines = new Map<string, Line>();
  for (const row of board.cohorts
    .filter((other) => other.metric === board.metric && sameJudge(other.judge, judge))
    .flatMap(comparable)) {
    const { mode, reasoner, ownerId, keyVersion } = row.contender;
    const id = JSON.stringify([nameOf(row), reasoner, ownerId, keyVersion]);
    const line = lines.get(id) ?? { name: nameOf(row), figures: new Map() };
    if (mode && /^\d/.test(mode) && row.figure && !line.figures.has(mode))
      lines.set(id, line).get(id)?.figures.set(mode, row.figure);
  }
  return linePlot(board, "mode", "Mode", [], [...lines.values()]);
}

export function reliabilityPlot({ ability }: SiteBoard, { rows }: Cohort): BoardPlot[] {
  if (ability) return [];
  const models = rows.slice(0, MOST_LINES).flatMap((row) => {
    const bins = row.contender.report.reliability;
    return bins?.length ? { name: nameOf(row), bins } : [];
  });
  return models.length ? [{ id: "reliability", tab: "Reliability", ...reliabilityOf(models) }] : [];
}
