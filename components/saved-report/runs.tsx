import clsx from "clsx";
import type { ReactNode } from "react";
import { RunLetter } from "@/components/compare/run-letter";
import { FailureSummary } from "@/components/failures/failure-summary";
import { FunnelTable } from "@/components/failures/funnel-table";
import { FindingList } from "@/components/run/finding-list";
import { HiddenKeyNotice } from "@/components/run/hidden-key-notice";
import { MOST_SHOWN } from "@/components/run/not-shown";
import { factsOf } from "@/components/run/track-facts";
import { TrackFigures } from "@/components/run/track-figures";
import { TrackSlices } from "@/components/run/track-slices";
import { Badge } from "@/components/ui/badge";
import { countOf } from "@/components/ui/format";
import { SyntheticMark } from "@/components/ui/marks";
import { Section } from "@/components/ui/section";
import { metricsOf, trackName, trackOf } from "@/lib/core/benchmarks";
import { BASELINE_NAMES } from "@/lib/core/boards";
import { funnelOver } from "@/lib/core/funnel";
import type { ReportedRun } from "@/lib/site/saved-report/content";

/** Who made each run and how. A run that stands alone has its name in the heading, and needs no letter. */
export function RunList({ runs }: { runs: readonly ReportedRun[] }): ReactNode {
  const isAlone = runs.length === 1;
  return (
    <ul className={clsx("grid gap-3 empty:hidden", !isAlone && "sm:grid-cols-2 print:grid-cols-2")}>
      {runs.map(({ letter, name, report }, at) => {
        const facts = [
          report.reasoner && `Reasoner: ${report.reasoner}`,
          report.judge && `Judge: ${report.judge}`,
          ...Object.entries(report.parameters).map(([parameter, value]) => `${parameter}: ${value}`),
        ].filter(Boolean);
        const baseline = report.baseline && <Badge>{BASELINE_NAMES[report.baseline]} baseline</Badge>;
        if (isAlone && !baseline && facts.length === 0) return null;
        if (isAlone)
          return (
            <li key={letter} className="-mt-2 text-muted wrap-anywhere">
              {baseline} {facts.join(" · ")}
            </li>
          );
        return (
          <li key={letter} className="card flex items-start gap-3 p-3">
            <RunLetter letter={letter} />
            <div className="min-w-0 flex-1 wrap-anywhere">
              <div className="flex flex-wrap items-center gap-x-1.5">
                <span className="font-semibold">{name}</span>
                {report.synthetic && <SyntheticMark />}
                {baseline}
                {at === 0 && <Badge tone="accent">reference</Badge>}
              </div>
              <p className="text-muted text-xs">{facts.join(" · ")}</p>
            </div>
          </li>
        );
      })}
    </ul>
  );
}

/** One run's findings and figures. Where runs are compared, their funnels stand in the comparison. */
export function RunFigures({ run, isAlone }: { run: ReportedRun; isAlone: boolean }): ReactNode {
  const { letter, benchmark, report, withheld } = run;
  const titled = (title: string): string => (isAlone ? title : `${title}: figures of ${letter}`);
  const funnel = isAlone ? funnelOver(report.tracks) : undefined;
  return (
    <>
      {report.tracks.slice(0, MOST_SHOWN).map((figures) => {
        const track = trackOf(benchmark, figures.track);
        const title = titled(trackName(benchmark, figures.track));
        const metrics = track ? metricsOf(benchmark, track, [figures]) : [];
        return (
          <Section key={figures.track} title={title} description={factsOf(figures)}>
            <TrackFigures benchmark={benchmark} metrics={metrics} report={figures} label={title} />
            <TrackSlices benchmark={benchmark} metrics={metrics} report={figures} />
          </Section>
        );
      })}
      {report.tracks.length > MOST_SHOWN && (
        <p className="text-muted">
          {countOf(report.tracks.length - MOST_SHOWN, "more track is", "more tracks are")} left out.
        </p>
      )}
      {withheld && <HiddenKeyNotice />}
      {report.findings.length > 0 && (
        <Section title={isAlone ? "Findings" : `Findings on ${letter}`}>
          <FindingList findings={report.findings} />
        </Section>
      )}
      {isAlone && <FailureSummary report={report} />}
      {funnel && <FunnelTable benchmark={benchmark} funnel={funnel} />}
    </>
  );
}
