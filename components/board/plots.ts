import { lookOf } from "@/components/charts/palette";
import type { Axis, PlotSpec, Point, Series } from "@/components/charts/plot-spec";
import type { PublishedFigure } from "@/lib/benchmarks";
import { type Cohort, type Entry, isComparable, type Row, rewardsBrevity, sameJudge } from "@/lib/boards";
import type { Estimate } from "@/lib/bundle";
import type { SiteBoard } from "@/lib/queries/board";
import { paretoFront } from "@/lib/stats";
import { marksOf } from "./columns";
import { quotedSeries } from "./published-grid";

/** `quoted` are the published figures that can be laid over it. */
export type BoardPlot = PlotSpec & { id: string; tab: string; quoted?: Series[] };

const MOST_LINES = 8;
const MOST_CATEGORIES = 40;

const nameOf = (row: Row): string => {
  const marks = marksOf(row).filter((mark) => !mark.startsWith("baseline"));
  return row.entry.system + (marks.length ? ` (${marks.join(", ")})` : "");
};
const pointAt = (x: number, { value, low, high }: Estimate): Point => ({ x, y: value, low, high });
const scoreAxis = ({ metric }: SiteBoard): Axis => ({ label: metric.name, unit: metric.unit });
const inOrder = (values: Iterable<string>): string[] =>
  [...new Set(values)].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
const comparable = ({ rows }: Cohort): Row[] => rows.filter(isComparable);

function publishedOn({ benchmark, track, ability }: SiteBoard, metric: string): PublishedFigure[] {
  const figures = ability ? [] : benchmark.published;
  return figures.filter((one) => one.track === track.id && one.metric === metric && one.group === "main");
}

type Line = { name: string; figures: Map<string, Estimate> };

function linePlot(board: SiteBoard, id: string, label: string, order: readonly string[], all: Line[]): BoardPlot[] {
  const lines = all.filter(({ figures }) => figures.size).slice(0, MOST_LINES);
  const seen = inOrder(lines.flatMap(({ figures }) => [...figures.keys()]));
  const categories = [...new Set([...order.filter((value) => seen.includes(value)), ...seen])];
  if (categories.length < 2 || categories.length > MOST_CATEGORIES) return [];
  const series = lines.map(({ name, figures }) => ({
    name,
    line: true,
    points: categories.flatMap((category, x) => {
      const figure = figures.get(category);
      return figure ? pointAt(x, figure) : [];
    }),
  }));
  return [
    {
      ...{ id, tab: label, title: `${board.metric.name} by ${label.toLowerCase()}`, series },
      caption: all.length > MOST_LINES ? `The first ${MOST_LINES} runs. Filter the board to see others.` : undefined,
      x: { label, categories },
      y: scoreAxis(board),
      quoted: quotedSeries(publishedOn(board, board.metric.id), categories),
    },
  ];
}

function slicePlots(board: SiteBoard, { rows }: Cohort): BoardPlot[] {
  if (board.ability) return [];
  const slicesOf = ({ entry }: Row): Map<string, Record<string, Estimate>> =>
    new Map(Object.entries(entry.report.metrics[board.metric.id]?.slices ?? {}));
  const keyed = rows.filter(({ entry }) => entry.keyVersion !== null).flatMap((row) => [...slicesOf(row).keys()]);
  return [...new Set([...board.benchmark.slices.map(({ id }) => id), ...keyed])].flatMap((id) => {
    const slice = board.benchmark.slices.find((one) => one.id === id);
    const lines = rows.map((row) => ({
      name: nameOf(row),
      figures: new Map(Object.entries(slicesOf(row).get(id) ?? {})),
    }));
    return linePlot(board, `slice.${id}`, slice?.name ?? id, slice?.values ?? [], lines);
  });
}

/** A token budget or a number of objectives is a run's mode, so one system's line runs across cohorts. */
function modePlot(board: SiteBoard, { judge }: Cohort): BoardPlot[] {
  const lines = new Map<string, Line>();
  for (const row of board.cohorts.filter((other) => sameJudge(other.judge, judge)).flatMap(comparable)) {
    const { mode, reasoner, ownerId, keyVersion } = row.entry;
    const id = JSON.stringify([nameOf(row), reasoner, ownerId, keyVersion]);
    const line = lines.get(id) ?? { name: nameOf(row), figures: new Map() };
    if (mode && /^\d/.test(mode) && row.figure && !line.figures.has(mode))
      lines.set(id, line).get(id)?.figures.set(mode, row.figure);
  }
  return linePlot(board, "mode", "Mode", [], [...lines.values()]);
}

/** `sign` is 1 where less is cheaper, −1 where more is, and 0 where there is no front to draw. */
type Cost = Axis & { id: string; sign: number; of(entry: Entry): number | null | undefined };

function costsOf(board: SiteBoard): Cost[] {
  const measured = board.metrics.filter((one) => one !== board.metric && ["tokens", "ratio"].includes(one.unit));
  const words: Cost = { id: "words", label: "Words an answer", sign: 0, of: ({ report }) => report.answerWords };
  return [
    ...(rewardsBrevity(board) ? [words] : []),
    { id: "cost", label: "Dollars a task", sign: 1, of: ({ report }) => report.usage.costUsd },
    { id: "tokens", label: "Input tokens a task", sign: 1, of: ({ report }) => report.usage.inputTokens },
    ...measured.map(
      ({ id, name, unit }): Cost => ({
        ...{ id, label: name, sign: unit === "ratio" ? -1 : 1 },
        of: ({ report }) => report.metrics[id]?.value,
      }),
    ),
    { id: "context", label: "Characters retrieved", sign: 1, of: ({ report }) => report.contextChars },
  ];
}

function quotedAgainst(board: SiteBoard, cost: string, mode: string | null): Series[] {
  const here = (metric: string): PublishedFigure[] =>
    publishedOn(board, metric).filter(({ slice }) => (slice ?? null) === mode);
  const points = here(board.metric.id).flatMap(({ system, reasoner, value }) => {
    const x = here(cost).find((one) => one.system === system && one.reasoner === reasoner)?.value;
    return x ? { x, y: value, label: system } : [];
  });
  return points.length ? [{ name: "Published (reported)", points, quoted: true, look: lookOf(1) }] : [];
}

function costPlot(board: SiteBoard, cohort: Cohort, { id, label, sign, of }: Cost): BoardPlot[] {
  const { metric } = board;
  const rows = comparable(cohort);
  const known = rows.flatMap((row) => {
    const x = of(row.entry);
    // Harnesses write 0 for a cost or a token count that they did not track.
    if (!row.figure || x === null || x === undefined || (x === 0 && id !== "context")) return [];
    const merit = row.figure.value * (metric.direction === "lower" ? -1 : 1);
    return { ...pointAt(x, row.figure), label: nameOf(row), cost: sign * x, merit, ranked: row.place !== null };
  });
  if (known.length < 2) return [];
  const front = sign ? paretoFront(known.filter(({ ranked }) => ranked)) : [];
  const xs = known.map(({ x }) => x);
  const unknown = rows.length - known.length;
  return [
    {
      ...{ id, tab: label, title: `${metric.name} against ${label.toLowerCase()}` },
      caption: unknown ? `Left out, as they did not record it: ${unknown} of ${rows.length} runs.` : undefined,
      x: { label, log: Math.min(...xs) > 0 && Math.max(...xs) > 10 * Math.min(...xs) },
      y: scoreAxis(board),
      series: [
        ...(front.length > 1 ? [{ name: "Pareto front", points: front, guide: true }] : []),
        { name: "Runs, with 95% intervals", points: known },
      ],
      quoted: quotedAgainst(board, id, rows[0]?.entry.mode ?? null),
    },
  ];
}

function reliabilityPlot({ rows }: Cohort): BoardPlot[] {
  const series = rows.slice(0, MOST_LINES).flatMap((row) => {
    const points = row.entry.report.reliability?.map(({ confidence, accuracy }) => ({ x: confidence, y: accuracy }));
    return points?.length ? { name: nameOf(row), points, line: true } : [];
  });
  if (series.length === 0) return [];
  const diagonal = [0.5, 1].map((share) => ({ x: share, y: share }));
  return [
    {
      ...{ id: "reliability", tab: "Reliability", title: "Accuracy against confidence" },
      caption: "Each point is a bin of rows of like confidence. Below the diagonal, a model is too sure of itself.",
      x: { label: "Confidence", unit: "percent" },
      y: { label: "Accuracy", unit: "percent" },
      series: [{ name: "Perfect calibration", points: diagonal, guide: true }, ...series],
    },
  ];
}

/** The charts that a cohort has data for, the most telling first. */
export function plotsOf(board: SiteBoard, cohort: Cohort): BoardPlot[] {
  const costs = costsOf(board).flatMap((cost) => costPlot(board, cohort, cost));
  return [
    ...costs.filter(({ id }) => id === "words"),
    ...reliabilityPlot(cohort),
    ...slicePlots(board, cohort),
    ...modePlot(board, cohort),
    ...costs.filter(({ id }) => id !== "words"),
  ];
}
