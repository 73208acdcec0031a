import type { Metadata } from "next";
import { type ReactNode, Suspense } from "react";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf } from "@/components/ui/format";
import { PageHeader } from "@/components/ui/page-header";
import { Skeleton } from "@/components/ui/skeleton";
import { currentViewer, type PageProps, viewState } from "@/lib/site/http/page";
import { candidateRuns, comparedRuns, compareRuns, MOST_COMPARED } from "@/lib/site/queries/comparison";
import { Disagreements } from "./disagreements";
import { AddRun, RunCards } from "./run-cards";
import { TrackDifferences } from "./track-differences";
import { CompareView } from "./view";

export const metadata: Metadata = { title: "Compare runs" };

export default async function ComparePage({ searchParams }: PageProps): Promise<ReactNode> {
  const viewer = await currentViewer();
  const asked = viewState(CompareView, await searchParams);
  const runs = await comparedRuns(viewer, asked.runs);
  const view = { ...asked, runs: runs.map(({ id }) => id) };
  const [first] = runs;
  const comparisons = await compareRuns(viewer, runs, view.metric);
  const candidates = runs.length < MOST_COMPARED ? await candidateRuns(viewer, first?.scoring.report.benchmark) : [];
  const dropped = asked.runs.length - runs.length;
  return (
    <>
      <PageHeader title="Compare runs" actions={<AddRun candidates={candidates} view={view} />}>
        Each run against the first, task by task. Unlike a board's ranks, these intervals are not adjusted for the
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
      {runs.length > 1 && comparisons.length === 0 && (
        <EmptyState title="Nothing to compare">The first run shares no track and metric with the others.</EmptyState>
      )}
      {comparisons.map((comparison) => (
        <TrackDifferences key={comparison.track.id} comparison={comparison} view={view} />
      ))}
      {first && (
        <Suspense fallback={<Skeleton />}>
          <Disagreements first={first} comparisons={comparisons} view={view} />
        </Suspense>
      )}
    </>
  );
}
