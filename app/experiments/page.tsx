import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ExperimentDownloads } from "@/components/experiments/downloads";
import { ExperimentBody } from "@/components/experiments/experiment";
import { SweepList } from "@/components/experiments/sweep-list";
import { ExperimentView } from "@/components/experiments/view";
import { Callout } from "@/components/ui/callout";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { rowsOf } from "@/lib/core/boards";
import { currentViewer, type PageProps, viewState } from "@/lib/site/http/page";
import { findExperiment, MOST_EXPERIMENT_RUNS } from "@/lib/site/queries/experiment";
import { listSweeps } from "@/lib/site/queries/sweeps";

export const metadata: Metadata = { title: "Experiments" };

export default async function ExperimentsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const viewer = await currentViewer();
  const view = viewState(ExperimentView, await searchParams);
  const { found, experiment } = await findExperiment(viewer, view, view);
  const named = new Set([...view.runs, view.system ?? [], view.upload ?? []].flat());
  const dropped = [...named].filter((id) => !found.includes(id)).length;
  const choose = (
    <Link href={viewer.user ? "/runs?mine=true" : "/runs"} className="button">
      Choose runs
    </Link>
  );
  const notice = (dropped > 0 || found.length === MOST_EXPERIMENT_RUNS) && (
    <Callout>
      {dropped > 0 && `${countOf(dropped, "run is", "runs are")} left out. `}An experiment holds up to{" "}
      {MOST_EXPERIMENT_RUNS} runs that have been scored and that you may open.
    </Callout>
  );
  if (!experiment) {
    return (
      <>
        <PageHeader title="Experiments" actions={choose}>
          Rank any runs among themselves, private ones included, and plot their figures against their parameters. These
          systems were run under several settings.
        </PageHeader>
        {notice}
        <SweepList sweeps={await listSweeps(viewer)} />
      </>
    );
  }
  const { board, elsewhere } = experiment;
  const systems = [...new Set(rowsOf(board).map(({ contender }) => contender.system))];
  return (
    <>
      <PageHeader
        trail={[{ href: "/experiments", label: "Experiments" }]}
        title={systems.length > 2 ? countOf(systems.length, "system") : systems.join(" and ")}
        actions={
          <>
            {choose}
            <ExperimentDownloads board={board} view={view} />
          </>
        }
      >
        {countOf(found.length - elsewhere, "run")} on {board.benchmark.name}: {board.track.name}
        {found.length - elsewhere > 1 && ", ranked among themselves"}.
        {elsewhere > 0 && ` ${countOf(elsewhere, "more is", "more are")} on other tracks.`}
      </PageHeader>
      {notice}
      <ExperimentBody viewer={viewer} experiment={experiment} view={view} />
    </>
  );
}
