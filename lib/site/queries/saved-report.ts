import type { SavedReportQuery } from "@/lib/site/api/saved-report";
import type { Viewer } from "@/lib/site/auth/access";
import { type SavedReport, savedReportOf } from "@/lib/site/saved-report/content";
import { sideOf } from "./comparison";
import { notedPackOf } from "./noted-pack";
import { requireScoredRuns } from "./scored-runs";

/** A report of just what this viewer may see of the runs on the site. */
export async function savedReportFor(viewer: Viewer, query: SavedReportQuery): Promise<SavedReport> {
  const { runs: ids, at, scoring, metric, task: tasks, sort, order, ...filter } = query;
  const runs = await requireScoredRuns(viewer, ids, { at, scoring });
  const sides = await Promise.all(
    runs.map(async (run) => ({
      ...(await sideOf(viewer, run)),
      notes: run.scoring.canSeeTasks ? (await notedPackOf(run)).notes : [],
    })),
  );
  return {
    ...savedReportOf(sides, { metric, tasks, filter, sorting: { sort, order } }),
    showsHiddenKey: runs.some((run) => run.scoring.hiddenKey && run.scoring.canSeeTasks),
  };
}
