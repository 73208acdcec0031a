import { z } from "zod";
import { paths, type Query } from "@/components/ui/paths";
import type { Board } from "@/lib/core/boards";
import { hasRepeats, type Setting, settingsOf } from "@/lib/core/experiments";
import { fitsFilter } from "@/lib/core/parameters";
import { RunIds } from "@/lib/site/api/run-list";

const Text = z.string().max(400).optional();

/** The state of the experiments page. */
export const ExperimentView = z.object({
  runs: RunIds,
  /** A run that stands for all its owner's runs of its system, and one that stands for all of its upload. */
  system: Text,
  upload: Text,
  benchmark: Text,
  track: Text,
  metric: Text,
  ability: Text,
  /** A filter, as in `budget=2000;seed=1`. */
  param: z.string().max(2000).optional(),
  seeds: z.enum(["apart"]).optional(),
  /** The run that the others are compared with, in place of the best. */
  reference: Text,
  sort: Text,
  order: z.enum(["asc", "desc"]).optional(),
  chart: z.enum(["entropy"]).optional(),
  x: Text,
  y: Text,
  lines: Text,
  curves: z.enum(["passed", "failed"]).optional(),
});
export type ExperimentView = z.infer<typeof ExperimentView>;

export const queryOf = (view: ExperimentView): Query => ({ ...view, runs: view.runs.join(",") });

export const experimentHref = (view: ExperimentView, change: Query = {}): string =>
  paths.experiments({ ...queryOf(view), ...change });

type Shown = { all: Setting[]; settings: Setting[]; reference: Setting | undefined };

/** `settings` are those of `all` that pass the view's filter. */
export function shownSettings(board: Board, view: ExperimentView): Shown {
  const all = settingsOf(board, view.seeds !== "apart" && hasRepeats(board));
  return {
    all,
    settings: all.filter(({ factors }) => fitsFilter(factors, view.param)),
    reference: all.find(({ rows }) => rows.some(({ contender }) => contender.run === view.reference)),
  };
}
