import type { Metadata } from "next";
import { type ReactNode, Suspense } from "react";
import { ParameterChanges } from "@/components/compare/parameter-changes";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf } from "@/components/ui/format";
import { PageHeader } from "@/components/ui/page-header";
import { Skeleton } from "@/components/ui/skeleton";
import { currentViewer, type PageProps, viewState } from "@/lib/site/http/page";
import { candidateRuns, comparedRuns, compareRuns, MOST_COMPARED } from "@/lib/site/queries/comparison";
import { Moves } from "./moves";
import { AddRun, RunCards } from "./run-cards";
import { TrackDifferences } from "./track-differences";
import { CompareView, letterOf } from "./view";

export const metadata: Metadata = { title: "Compare runs" };

export default async function ComparePage({ searchParams }: PageProps): Promise<ReactNode> {
  const viewer = await currentViewer();
  const asked = viewState(CompareView, await searchParams);
  const runs = await comparedRuns(viewer, asked.runs);
  const view = { ...asked, runs: runs.map(({ id }) => id) };
  const [first] = runs;
  const { comparisons, tracks } = await compareRuns(viewer, runs, view.metric);
  const candidates = runs.length < MOST_COMPARED ? await candidateRuns(viewer, first?.scoring.report.benchmark) : [];
  const dropped = asked.runs.length - runs.length;
  return (
    <>
      <PageHeader title="Compare runs" actions={<AddRun candidates={candidates} view={view} />}>
        Each run minus the reference, task by task. Unlike a board's ranks, these intervals are not adjusted for the
        number of comparisons.
      </PageHeader>
      {dropped > 0 && (
        <Callout>
          {countOf(dropped, "run is", "runs are")} left out. Up to {MOST_COMPARED} can be compared, if they have been
          scored and you may open them.
        </Callout>
      )}
      <RunCards runs={runs} view={view} />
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
      {first && (
        <Suspense fallback={<Skeleton />}>
          <Moves viewer={viewer} runs={runs} comparisons={comparisons} view={view} />
        </Suspense>
      )}
    </>
  );
}
