import type { ReactNode } from "react";
import { FailureSummary } from "@/components/failures/failure-summary";
import { MissingKey } from "@/components/keys/missing-key";
import { paths } from "@/components/ui/paths";
import { hasRescoredFigure } from "@/lib/core/bundle";
import type { Viewer } from "@/lib/site/auth/access";
import { pinnedBy } from "@/lib/site/http/run-page";
import { correctedCauses } from "@/lib/site/queries/failures";
import { type RunView, type ScoringView, siblingsOf } from "@/lib/site/queries/run";
import { scoringsOf } from "@/lib/site/queries/scorings";
import { standingsOf } from "@/lib/site/queries/standing";
import { Claims } from "./claims";
import { Findings } from "./findings";
import { HiddenKeyNotice } from "./hidden-key-notice";
import { LostPack } from "./lost-pack";
import { MOST_SHOWN, NotShown } from "./not-shown";
import { PublishPrompt } from "./publish-prompt";
import { RunDetails } from "./run-details";
import { RunHistory } from "./run-history";
import { RunReading } from "./run-reading";
import { TrackSection } from "./track-section";

type Props = { viewer: Viewer; run: RunView; scoring: ScoringView };

export async function RunReport({ viewer, run, scoring }: Props): Promise<ReactNode> {
  const { report, benchmark } = scoring;
  const [siblings, scorings, standings, { causes, corrections }] = await Promise.all([
    siblingsOf(viewer, run),
    scoringsOf(run),
    standingsOf(viewer, run),
    correctedCauses(run, scoring),
  ]);
  const keyed = scorings.find(({ id }) => id === scoring.id)?.keyedTracks ?? [];
  const isRescored = report.tracks.some(hasRescoredFigure);
  // No key covers a run that has not named its track, and a finding already asks for that.
  const lacksTrack = report.tracks.some(({ track }) => track === benchmark.borrowingTrack);
  const lacksKey = report.benchmark && scoring.isCurrent && keyed.length === 0 && !isRescored && !lacksTrack;
  // An error is to be mended first, and a public run's open questions should not push its figures down for good.
  const isReadyToPublish = !run.publishedAt && report.findings.every(({ severity }) => severity !== "error");
  return (
    <div className="grid items-start gap-8 lg:grid-cols-[1fr_17rem]">
      <div className="min-w-0 space-y-7">
        {isReadyToPublish && <PublishPrompt run={run} />}
        {!scoring.canSeeTasks && <HiddenKeyNotice />}
        <LostPack run={run} />
        <Findings run={run} findings={report.findings} />
        {report.tracks.slice(0, MOST_SHOWN).map((track) => (
          <TrackSection
            key={track.track}
            run={run}
            scoring={scoring}
            report={track}
            standing={standings.find((found) => found.track.id === track.track)}
          />
        ))}
        <NotShown run={run.id} count={report.tracks.length} nouns={["track", "tracks"]} />
        {!isReadyToPublish && <PublishPrompt run={run} />}
        {lacksKey && <MissingKey benchmark={benchmark} viewer={viewer} />}
        <FailureSummary
          report={{ ...report, causes }}
          corrections={corrections}
          tasksOf={(filter) => paths.tasks(run.id, { ...pinnedBy(scoring), ...filter })}
        />
        <Claims claims={report.claims} benchmark={benchmark} />
      </div>
      <div className="min-w-0 space-y-7">
        <RunDetails run={run} scoring={scoring} siblings={siblings} scorings={scorings} />
        <RunReading run={run} reading={report.reading} />
        <RunHistory viewer={viewer} run={run} />
      </div>
    </div>
  );
}
