import type { ReactNode } from "react";
import { SaveReport, TasksCsv } from "@/components/saved-report/downloads";
import type { Board } from "@/lib/core/boards";
import { MOST_REPORTED_RUNS } from "@/lib/site/saved-report/limits";
import { type ExperimentView, shownSettings } from "./view";

/** The CSV has every run that the page shows. The report compares one run of each setting with the reference, or the best. */
export function ExperimentDownloads({ board, view }: { board: Board; view: ExperimentView }): ReactNode {
  const { settings, reference } = shownSettings(board, view);
  if (settings.length === 0) return null;
  const compared = [...new Set([reference ?? [], settings].flat())];
  const runs = compared.slice(0, MOST_REPORTED_RUNS).map(({ rows: [first] }) => first.contender.run);
  const which = runs.length < compared.length ? `each of the best ${runs.length} settings` : "each setting";
  const track = board.track.id;
  return (
    <>
      <SaveReport
        runs={runs}
        query={{ track, metric: view.metric }}
        holds={`One HTML file that compares the first run of ${which} with ${reference ? "the reference" : "the best"}`}
      />
      <TasksCsv runs={settings.flatMap(({ rows }) => rows.map(({ contender }) => contender.run))} query={{ track }} />
    </>
  );
}
