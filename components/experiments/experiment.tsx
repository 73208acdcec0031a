import { type ReactNode, Suspense } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { SyntheticMark, TrustMark } from "@/components/ui/marks";
import { paths } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { Skeleton } from "@/components/ui/skeleton";
import { Switch } from "@/components/ui/tabs";
import { boardFor } from "@/lib/core/boards";
import { outcomesOf, type Setting } from "@/lib/core/experiments";
import { groupBy } from "@/lib/core/stats/group-by";
import type { Viewer } from "@/lib/site/auth/access";
import type { Experiment } from "@/lib/site/queries/experiment";
import { ExperimentControls } from "./controls";
import { EntropyOverlay } from "./entropy-overlay";
import { ExperimentLead } from "./lead";
import { ParameterPlot } from "./parameter-plot";
import { SettingsTable } from "./settings-table";
import { type ExperimentView, experimentHref, shownSettings } from "./view";

function CohortHeading({ label, settings }: { label: string; settings: readonly Setting[] }): ReactNode {
  const rows = settings.flatMap((setting) => setting.rows);
  const trusts = new Set(rows.flatMap(({ contender, metric }) => contender.report.metrics[metric.id]?.trust ?? []));
  return (
    <div className="flex flex-wrap items-baseline gap-x-3">
      <h2 className="font-semibold wrap-anywhere">{label}</h2>
      <p className="text-muted">{countOf(rows.length, "run")}</p>
      {Array.from(trusts, (trust) => (
        <TrustMark key={trust} trust={trust} />
      ))}
      {rows.every(({ contender }) => contender.synthetic) && <SyntheticMark />}
    </div>
  );
}

type Props = { viewer: Viewer; experiment: Experiment; view: ExperimentView };

export function ExperimentBody({ viewer, experiment, view }: Props): ReactNode {
  const { board } = experiment;
  const { all, settings, reference } = shownSettings(board, view);
  const outcomes = outcomesOf(boardFor(board, board.cohorts[0] ?? board));
  const tabs = [
    { href: experimentHref(view, { chart: null }), label: "Parameters", current: !view.chart },
    { href: experimentHref(view, { chart: "entropy" }), label: "Entropy curves", current: view.chart === "entropy" },
  ];
  const clear = (
    <Link href={experimentHref(view, { param: null })} className="button">
      Clear the filters
    </Link>
  );
  const charts = (
    <Section title="Charts" actions={<Switch label="Chart" tabs={tabs} />}>
      {view.chart === "entropy" ? (
        <Suspense fallback={<Skeleton />}>
          <EntropyOverlay viewer={viewer} settings={settings} track={board.track.id} view={view} />
        </Suspense>
      ) : (
        <ParameterPlot settings={settings} outcomes={outcomes} view={view} />
      )}
    </Section>
  );
  return (
    <>
      <ExperimentControls experiment={experiment} settings={all} view={view} />
      {settings.length === 0 && all.length > 0 && <EmptyState title="No run matches" actions={clear} />}
      {Array.from(
        groupBy(settings, ({ cohort }) => cohort),
        ([{ id, label }, members]) => (
          <section key={id} className="min-w-0 space-y-2">
            <CohortHeading label={label} settings={members} />
            <ExperimentLead settings={members} />
            <SettingsTable
              experiment={experiment}
              settings={members}
              outcomes={outcomes}
              reference={reference}
              view={view}
            />
          </section>
        ),
      )}
      {board.unscored.length > 0 && (
        <p className="flex flex-wrap gap-x-4 gap-y-1 wrap-anywhere">
          <span className="text-muted">With no figure on {board.metric.name} that can be shown:</span>
          {board.unscored.map(({ contender, name }) => (
            <Link key={contender.run} href={paths.run(contender.run)} className="link">
              {name}
            </Link>
          ))}
        </p>
      )}
      {settings.length > 0 && charts}
    </>
  );
}
