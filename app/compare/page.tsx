import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { ParameterChanges } from "@/components/compare/parameter-changes";
import { SaveReport, TasksCsv } from "@/components/saved-report/downloads";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf, formatDate } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { currentViewer, type PageProps, viewState } from "@/lib/site/http/page";
import { findPins } from "@/lib/site/queries/board-snapshots";
import { candidateRuns, comparedRuns, compareRuns, MOST_COMPARED } from "@/lib/site/queries/comparison";
import { Moves } from "./moves";
import { AddRun, RunCards } from "./run-cards";
import { TrackDifferences } from "./track-differences";
import { CompareView, compareHref, letterOf } from "./view";

export const metadata: Metadata = { title: "Compare runs" };

export default async function ComparePage({ searchParams }: PageProps): Promise<ReactNode> {
  const viewer = await currentViewer();
  const { reference, ...asked } = viewState(CompareView, await searchParams);
  const pins = asked.at === undefined ? null : ((await findPins(asked.at)) ?? notFound());
  const runs = await comparedRuns(viewer, asked.runs, { pins });
  if (reference === "oldest") runs.sort((a, b) => a.createdAt.getTime() - b.createdAt.getTime());
  const view = { ...asked, runs: runs.map(({ id }) => id) };
  const [first] = runs;
  const { sides, comparisons, tracks } = await compareRuns(viewer, runs, view.metric);
  const others = runs.length < MOST_COMPARED ? await candidateRuns(viewer, first?.scoring.report.benchmark) : [];
  const candidates = others.filter(({ id }) => !pins || pins.scorings.has(id));
  const dropped = asked.runs.length - runs.length;
  const actions = (
    <div className="flex flex-wrap items-end gap-2">
      <AddRun candidates={candidates} view={view} />
      {first && <SaveReport runs={view.runs} query={{ metric: view.metric, track: view.track, at: view.at }} />}
      {first && runs.every(({ scoring }) => scoring.canSeeTasks) && (
        <TasksCsv runs={view.runs} query={{ at: view.at }} />
      )}
    </div>
  );
  return (
    <>
      <PageHeader title="Compare runs" actions={actions}>
        Each run minus the reference, task by task. The intervals are not adjusted for their number.
      </PageHeader>
      {pins && (
        <Callout
          tone="accent"
          title={`The runs as they stood on ${formatDate(pins.takenAt)}`}
          actions={
            <Link href={compareHref(view, { at: null })} className="button">
              See them today
            </Link>
          }
        >
          These are the figures that the board's permanent link keeps.
        </Callout>
      )}
      {dropped > 0 && (
        <Callout>
          {countOf(dropped, "run is", "runs are")} left out. Up to {MOST_COMPARED} can be compared, if they have been
          scored and you may open them.
        </Callout>
      )}
      <RunCards runs={runs} tracks={tracks.map(({ track }) => track.id)} view={view} />
      {runs.length < 2 && (
        <EmptyState title={first ? "Add a second run" : "Choose two runs"}>
          Add them above, or tick them on a board.
        </EmptyState>
      )}
      {runs.length > 1 && tracks.length === 0 && (
        <EmptyState title="Nothing to compare">The reference shares no track and metric with the others.</EmptyState>
      )}
      {comparisons.map((comparison) => (
        <ParameterChanges
          key={comparison.run.id}
          comparison={comparison}
          letter={letterOf(view, comparison.run.id ?? "")}
        />
      ))}
      {first &&
        tracks.map(({ track, metrics }) => (
          <TrackDifferences
            key={track.id}
            benchmark={first.scoring.benchmark}
            track={track}
            metrics={metrics}
            comparisons={comparisons}
            view={view}
          />
        ))}
      <Moves runs={runs} sides={sides} comparisons={comparisons} view={view} />
    </>
  );
}
