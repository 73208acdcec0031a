import type { Metadata } from "next";
import { type ReactNode, Suspense } from "react";
import { z } from "zod";
import { BestOfNSection } from "@/components/entropy/best-of-n";
import { Headlines, OutcomeCharts } from "@/components/entropy/findings";
import { ConfidentlyWrong, Rises } from "@/components/entropy/lists";
import { NoProbes } from "@/components/entropy/no-probes";
import { ProvenanceNote } from "@/components/entropy/provenance";
import { TrackSwitch } from "@/components/entropy/track-switch";
import { TrainingSection } from "@/components/entropy/training";
import { RunHeader } from "@/components/run/run-header";
import { Pager } from "@/components/ui/pager";
import { paths, type Query } from "@/components/ui/paths";
import { Skeleton } from "@/components/ui/skeleton";
import { Switch } from "@/components/ui/tabs";
import { PageQuery } from "@/lib/site/api/paging";
import { TrainingQuery } from "@/lib/site/api/training";
import { viewState } from "@/lib/site/http/page";
import { type OpenRun, openRunOfPage, type RunPageProps } from "@/lib/site/http/run-page";
import { findEntropy, withRows } from "@/lib/site/queries/entropy";
import { episodeCountOf } from "@/lib/site/queries/episode-list";

export const metadata: Metadata = { title: "Entropy" };

const PICKS = { last: "By last entropy", mean: "By mean entropy" } as const;
const KINDS = { recomputed: "Recomputed values", own: "The submitter's values" } as const;
const LISTED = 10;

const View = TrainingQuery.extend({ ...PageQuery.shape, pick: z.enum(["last", "mean"]).default("last") });

export default async function EntropyPage(props: RunPageProps): Promise<ReactNode> {
  const open = await openRunOfPage(props);
  const view = viewState(View, await props.searchParams);
  return (
    <>
      <RunHeader run={open.run} page="entropy" />
      <Suspense key={view.track} fallback={<Skeleton className="h-96" />}>
        <Analysis {...open} view={view} />
      </Suspense>
    </>
  );
}

async function Analysis({
  run,
  scoring,
  noun,
  pinned,
  view,
}: OpenRun & { view: z.infer<typeof View> }): Promise<ReactNode> {
  const { alpha, pick, values } = view;
  const tracks = scoring.report.tracks.map(({ track }) => track);
  const wanted = tracks.find((id) => id === view.track);
  const found = await findEntropy(run, wanted, values);
  const state = { ...pinned, track: found?.track, alpha, pick, values };
  const here = (change: Query): string => paths.runPage(run.id, "entropy", { ...state, ...change });
  const trackSwitch = (
    <TrackSwitch
      benchmark={scoring.benchmark}
      tracks={tracks}
      current={found?.track ?? wanted}
      hrefOf={(track) => here({ track })}
    />
  );
  if (!found) {
    return (
      <>
        {wanted && trackSwitch}
        <NoProbes scope={wanted ? "track" : "run"} hasSteps={(await episodeCountOf(run)) > 0} />
      </>
    );
  }
  const { track, metric, analysis } = found;
  const mark = scoring.report.synthetic ? " (synthetic)" : "";
  const wrong = analysis.confidentlyWrong.tasks;
  const page = Math.min(view.page, Math.max(1, Math.ceil(wrong.length / LISTED)));
  const listed = await withRows(run, track, wrong.slice((page - 1) * LISTED, page * LISTED));
  const { leftOut, recomputed } = analysis.provenance;
  const kinds = Object.entries(KINDS).map(([id, label]) => ({
    href: here({ values: id }),
    label,
    current: (id === "recomputed") === recomputed,
  }));
  const picks = Object.entries(PICKS).map(([id, label]) => ({ href: here({ pick: id }), label, current: id === pick }));
  return (
    <>
      <div className="space-y-4">
        {trackSwitch}
        <ProvenanceNote noun={noun} provenance={analysis.provenance} probe={scoring.manifest.probe} />
        {leftOut > 0 && <Switch label="Values" tabs={kinds} />}
        <Headlines {...analysis} />
        <OutcomeCharts {...analysis} mark={mark} />
      </div>
      <Rises noun={noun} run={run.id} pinned={pinned} rises={analysis.rises} isPart={leftOut > 0} />
      {wrong.length > 0 && (
        <ConfidentlyWrong
          run={run.id}
          pinned={pinned}
          tasks={listed}
          pager={
            <Pager page={page} size={LISTED} total={wrong.length} hrefOf={(to) => `${here({ page: to })}#wrong`} />
          }
        />
      )}
      {analysis.trials ? (
        <>
          <BestOfNSection
            rows={analysis.trials.picks[pick]}
            metric={metric}
            mark={mark}
            choice={<Switch label="Pick" tabs={picks} />}
          />
          <TrainingSection
            noun={noun}
            run={run.id}
            track={track}
            pinned={{ ...pinned, values }}
            alpha={alpha}
            mark={mark}
            view={state}
            example={analysis.trials.example}
          />
        </>
      ) : (
        <p className="text-muted">
          Best-of-N and MMPO's training signal need several trials of a task, each with its probes.
        </p>
      )}
    </>
  );
}
