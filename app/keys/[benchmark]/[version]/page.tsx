import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { MOST_ROWS } from "@/components/board/cohort-table";
import { KeepFresh } from "@/components/judge/keep-fresh";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf, formatCount, formatDate, formatSigned, formatWithUnit } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Absent, SyntheticMark } from "@/components/ui/marks";
import { PageHeader } from "@/components/ui/page-header";
import { paths } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { TableCard } from "@/components/ui/table-card";
import { type Metric, trackName } from "@/lib/core/benchmarks";
import { memoized } from "@/lib/core/boards/memoized";
import { currentViewer, type PageProps } from "@/lib/site/http/page";
import { type KeyChange, keyChange, type RunChange, type ScoredUnder } from "@/lib/site/queries/key-change";
import { Errata } from "./errata";

export const metadata: Metadata = { title: "Key version" };

const waitingAmong = memoized(
  (tracks: KeyChange["tracks"]) =>
    new Set(tracks.flatMap(({ runs }) => runs.flatMap(({ run, isWaiting }) => (isWaiting ? run : [])))),
);

export default async function KeyVersionPage({
  params,
}: PageProps<{ benchmark: string; version: string }>): Promise<ReactNode> {
  const asked = await params;
  const { benchmark, version, tracks, errata } =
    (await keyChange(await currentViewer(), asked.benchmark, Number(asked.version))) ?? notFound();
  const waiting = waitingAmong(tracks);
  return (
    <div className="max-w-4xl space-y-6">
      <PageHeader
        trail={[{ href: paths.benchmark(benchmark.id), label: benchmark.name }]}
        title={`Key version ${version.version}: before and after`}
      >
        <span className="wrap-anywhere">{version.note}</span>, added on {formatDate(version.createdAt)}.{" "}
        {version.excluded > 0 && `It excludes ${countOf(version.excluded, "disputed task")}. `}
        Every run is scored again from its original, and each figure here links to the scoring that gave it.
      </PageHeader>
      {waiting.size > 0 && (
        <Callout tone="warn">
          {countOf(waiting.size, "run is", "runs are")} still being scored. This page fills in as they finish.
          <KeepFresh />
        </Callout>
      )}
      {tracks.length === 0 && <EmptyState title="No run was scored before this version" />}
      {tracks.map(({ track, metric, runs }) => (
        <Section key={track} title={`${trackName(benchmark, track)}: ${metric.name}`}>
          <TableCard label={`Before and after on ${track}`}>
            <thead>
              <tr>
                <th>System</th>
                {["Before", "After", "Change"].map((heading) => (
                  <th key={heading} className="text-right">
                    {heading}
                  </th>
                ))}
                <th className="text-right max-sm:hidden">Tasks</th>
              </tr>
            </thead>
            <tbody>
              {runs.slice(0, MOST_ROWS).map((change) => (
                <ChangeRow key={change.run} metric={metric} {...change} />
              ))}
            </tbody>
          </TableCard>
          {runs.length > MOST_ROWS && (
            <p className="text-muted">
              These are the best {MOST_ROWS} of {countOf(runs.length, "run")}. Each run's report lists its earlier
              scorings.
            </p>
          )}
        </Section>
      ))}
      <Errata benchmark={benchmark} errata={errata} />
    </div>
  );
}

function ChangeRow({
  run,
  system,
  synthetic,
  isPartial,
  before,
  after,
  isWaiting,
  metric,
}: RunChange & { metric: Metric }): ReactNode {
  const figure = (under: ScoredUnder | null): ReactNode =>
    under ? (
      <Link href={paths.run(run, { scoring: under.scoring })} className="link">
        {formatWithUnit(under.figure.value, metric)}
      </Link>
    ) : (
      <Absent reason="not scored under this version" />
    );
  return (
    <tr>
      <th scope="row" className="min-w-32 wrap-anywhere">
        {system} {synthetic && <SyntheticMark />} {isPartial && <Badge tone="warn">partial</Badge>}
      </th>
      <td className="text-right">{figure(before)}</td>
      <td className="text-right">{isWaiting ? <span className="text-muted">waiting</span> : figure(after)}</td>
      <td className="text-right">
        {before && after && formatSigned(after.figure.value - before.figure.value, metric)}
      </td>
      <td className="whitespace-nowrap text-right text-muted max-sm:hidden">
        {[before, after].flatMap((under) => (under ? formatCount(under.figure.n) : [])).join(" → ")}
      </td>
    </tr>
  );
}
