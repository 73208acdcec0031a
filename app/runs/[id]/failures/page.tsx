import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CauseBars, hasKnownCause } from "@/components/failures/cause-bars";
import { Disputes } from "@/components/failures/disputes";
import { FunnelBars } from "@/components/failures/funnel-bars";
import { FunnelTable } from "@/components/failures/funnel-table";
import { KindCards } from "@/components/failures/kind-cards";
import { KindGrid } from "@/components/failures/kind-grid";
import { kindsIn, MISSES } from "@/components/failures/kinds";
import { Losses } from "@/components/failures/losses";
import { MemorySizeChart } from "@/components/failures/memory-size-chart";
import { RetentionChart } from "@/components/failures/retention-chart";
import { CAUSES } from "@/components/run/outcome";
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
import { failuresOf } from "@/lib/site/queries/failures";

export const metadata: Metadata = { title: "Failures" };

export default async function FailuresPage(props: RunPageProps): Promise<ReactNode> {
  const { run, scoring, noun, pinned } = await openRunOfPage(props);
  const { track } = viewState(TaskFilter.pick({ track: true }), await props.searchParams);
  const { tracks, counts, funnel, corrections, losses, retention, sizes } = await failuresOf(run, track);
  const { causes, misses, disputes, statuses } = counts;
  const { benchmark, report } = scoring;
  const tasksOf = (filter: Query): string => paths.tasks(run.id, { ...pinned, track, ...filter });
  const choices = [undefined, ...tracks.map((known) => known.track)].map((id) => ({
    href: paths.runPage(run.id, "failures", { ...pinned, track: id }),
    label: id === undefined ? "All tracks" : trackName(benchmark, id),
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

  const grid = { benchmark, tracks: tracks.filter((known) => known.track === (track ?? known.track)), hrefOf: tasksOf };
  const [causeKinds, missKinds] = [kindsIn(CAUSES, causes), kindsIn(MISSES, misses)];
  const failures = countOf(statuses.failed ?? 0, "failure");
  const causeBars = <CauseBars causes={causes} hrefOf={(cause) => tasksOf({ status: "failed", cause })} />;
  const isDiagnosed = hasKnownCause(causes) || missKinds.length === 0;

  return (
    <>
      <RunHeader run={run} page="failures" />
      {tracks.length > 1 && <Switch label="Track" tabs={choices} />}
      {!statuses.failed && <EmptyState title="No task failed">{wordingMisses}</EmptyState>}
      {statuses.failed && funnel && (
        <Section title="What to fix first">
          <div className="grid items-start gap-3 xl:auto-cols-fr xl:grid-flow-col">
            <FunnelBars funnel={funnel} corrections={corrections} hrefOf={(lostAt) => tasksOf({ lostAt })} />
            <FunnelTable
              benchmark={benchmark}
              funnel={funnel}
              hrefOf={(lostAt, ability) => tasksOf({ ability, lostAt })}
            />
          </div>
        </Section>
      )}
      {statuses.failed && isDiagnosed && (
        <Section title={`${failures}, by cause`} description={wordingMisses}>
          {causeBars}
          <KindGrid {...grid} by="cause" columns={causeKinds} />
        </Section>
      )}
      {missKinds.length > 0 && (
        <Section title={`${failures}, by kind of wrong`} description={!isDiagnosed && wordingMisses}>
          <KindCards
            label="Failures by kind of wrong"
            kinds={missKinds}
            hrefOf={(miss) => tasksOf({ status: "failed", miss })}
          />
          <KindGrid {...grid} by="miss" columns={missKinds} />
          {!isDiagnosed && causeBars}
        </Section>
      )}
      <Disputes disputes={disputes} hrefOf={(dispute) => tasksOf({ dispute })} />
      <div className="grid items-start gap-6 empty:hidden lg:grid-cols-2">
        {retention.length > 1 && (
          <Section title="How long a fact lasts">
            <RetentionChart noun={noun} points={retention} synthetic={report.synthetic} />
          </Section>
        )}
        {sizes.length > 1 && (
          <Section title="Whether a larger memory helps">
            <MemorySizeChart points={sizes} synthetic={report.synthetic} />
          </Section>
        )}
        {losses.length > 0 && (
          <Section title={`The ${noun}s that destroyed the most needed facts`}>
            <Losses run={run.id} noun={noun} losses={losses} pinned={pinned} />
          </Section>
        )}
      </div>
    </>
  );
}
