import type { Cohort } from "@/lib/core/boards";
import { memoized } from "@/lib/core/boards/memoized";
import type { SiteBoard } from "@/lib/site/queries/board";
import { costPlots } from "./costs";
import { modePlot, reliabilityPlot, slicePlots } from "./lines";
import type { BoardPlot } from "./parts";

/** The charts that a cohort has data for, the most telling first. */
export const plotsOf = memoized((board: SiteBoard, cohort: Cohort): BoardPlot[] => {
  const costs = costPlots(board, cohort);
  return [
    ...costs.filter(({ id }) => id === "words"),
    ...reliabilityPlot(board, cohort),
    ...slicePlots(board, cohort),
    ...modePlot(board, cohort),
    ...costs.filter(({ id }) => id !== "words"),
  ];
});
