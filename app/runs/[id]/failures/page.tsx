import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CauseBars } from "@/components/failures/cause-bars";
import { CauseGrid } from "@/components/failures/cause-grid";
import { Losses } from "@/components/failures/losses";
import { RetentionChart } from "@/components/failures/retention-chart";
import { RunHeader } from "@/components/run/run-header";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { paths, type Query } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { Switch } from "@/components/ui/tabs";
import { trackName } from "@/lib/core/benchmarks";
import { TaskFilter } from "@/lib/local/pack";
import { viewState } from "@/lib/site/http/page";
import { openRunOfPage, type RunPageProps } from "@/lib/site/http/run-page";

export const metadata: Metadata = { title: "Failures" };

export default async function FailuresPage(props: RunPageProps): Promise<ReactNode> {
  const { run, scoring, pack, pinned } = await openRunOfPage(props);
  const { track } = viewState(TaskFilter.pick({ track: true }), await props.searchParams);
  const { overview } = pack;
  const tracks = overview.countsByTrack();
  const { causes, statuses } = overview.counts({ track });
  const [losses, retention] = [overview.losses(track), overview.retention({ track })];
  const tasksOf = (filter: Query): string => paths.tasks(run.id, { ...pinned, track, ...filter });
  const choices = [undefined, ...tracks.map((counts) => counts.track)].map((id) => ({
    href: paths.runPage(run.id, "failures", { ...pinned, track: id }),
    label: id === undefined ? "All tracks" : trackName(scoring.benchmark, id),
    current: id === track,
  }));
  const wordingMisses = statuses["wording-miss"] && (
    <>
      Not counted here:{" "}
      <Link href={tasksOf({ status: "wording-miss" })} className="link">
        {countOf(statuses["wording-miss"], "answer")}
      </Link>{" "}
      with a low score that state the gold in other words.
    </>
  );

  return (
    <>
      <RunHeader run={run} page="failures" />
      {tracks.length > 1 && <Switch label="Track" tabs={choices} />}
      {statuses.failed ? (
        <Section title={`${countOf(statuses.failed, "failure")}, by cause`} description={wordingMisses}>
          <CauseBars causes={causes} hrefOf={(cause) => tasksOf({ status: "failed", cause })} />
          <CauseGrid
            benchmark={scoring.benchmark}
            tracks={tracks.filter((counts) => counts.track === (track ?? counts.track))}
            causes={causes}
            hrefOf={tasksOf}
          />
        </Section>
      ) : (
        <EmptyState title="No task failed">{wordingMisses}</EmptyState>
      )}
      <div className="grid items-start gap-6 lg:auto-cols-fr lg:grid-flow-col">
        {losses.length > 0 && (
          <Section title="The steps that destroyed the most needed facts">
            <Losses run={run.id} benchmark={scoring.benchmark} losses={losses} pinned={pinned} />
          </Section>
        )}
        {retention.length > 1 && (
          <Section title="How long a fact lasts">
            <RetentionChart points={retention} synthetic={scoring.report.synthetic} />
          </Section>
        )}
      </div>
    </>
  );
}
