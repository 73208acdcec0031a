import type { Axis, PlotSpec, Point, Series } from "@/components/charts/plot-spec";
import { abilityName, type PublishedFigure } from "@/lib/core/benchmarks";
import { type Cohort, isComparable, type Row } from "@/lib/core/boards";
import type { Estimate } from "@/lib/core/bundle";
import type { SiteBoard } from "@/lib/site/queries/board";
import { marksOf } from "../row-text";

/** `quoted` are the published figures that can be laid over it. */
export type BoardPlot = PlotSpec & { id: string; tab: string; quoted?: Series[] };

export const MOST_LINES = 8;

export const nameOf = (row: Row): string => {
  const marks = marksOf(row).filter((mark) => !mark.startsWith("baseline"));
  return row.name + (marks.length ? ` (${marks.join(", ")})` : "");
};
export const pointAt = (x: number, { value, low, high }: Estimate): Point => ({ x, y: value, low, high });

/** The metric, with the ability if the board is of one alone. */
export const measureName = ({ benchmark, metric, ability }: SiteBoard): string =>
  ability ? `${metric.name} on ${abilityName(benchmark, ability)}` : metric.name;

export const scoreAxis = (board: SiteBoard): Axis => ({ label: measureName(board), unit: board.metric.unit });
export const comparable = ({ rows }: Cohort): Row[] => rows.filter(isComparable);

export function publishedOn({ benchmark, track, ability }: SiteBoard, metric: string): PublishedFigure[] {
  const figures = ability ? [] : benchmark.published;
  return figures.filter((one) => one.track === track.id && one.metric === metric && one.group === "main");
}
