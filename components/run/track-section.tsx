import type { ReactNode } from "react";
import { Chart } from "@/components/charts/chart";
import { reliabilityOf } from "@/components/charts/reliability";
import { paths, type Query } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { metricsOf, trackOf } from "@/lib/core/benchmarks";
import type { TrackReport } from "@/lib/core/bundle";
import { nameAlone } from "@/lib/core/parameters";
import { pinnedBy } from "@/lib/site/http/run-page";
import type { RunView, ScoringView } from "@/lib/site/queries/run";
import type { Standing } from "@/lib/site/queries/standing";
import { NotShown } from "./not-shown";
import { factsOf } from "./track-facts";
import { TrackFigures } from "./track-figures";
import { TrackSlices } from "./track-slices";
import { TrackStanding } from "./track-standing";

type Props = { run: RunView; scoring: ScoringView; report: TrackReport; standing?: Standing };

export function TrackSection({ run, scoring, report, standing }: Props): ReactNode {
  const { benchmark } = scoring;
  const track = trackOf(benchmark, report.track);
  const metrics = track ? metricsOf(benchmark, track, [report]) : [];
  const name = nameAlone(scoring.report) + (scoring.report.synthetic ? " (synthetic)" : "");
  const abilities = Object.keys(Object.values(report.metrics)[0]?.abilities ?? {}).length;
  const failuresOf = (filter: Query): string =>
    paths.tasks(run.id, { ...pinnedBy(scoring), track: report.track, ...filter, status: "failed" });
  return (
    <Section
      title={track?.name ?? report.track}
      description={factsOf(report)}
      actions={standing && <TrackStanding run={run.id} benchmark={benchmark.id} standing={standing} />}
    >
      <TrackFigures
        benchmark={benchmark}
        metrics={metrics}
        report={report}
        failuresOf={scoring.canSeeTasks ? failuresOf : undefined}
      />
      <NotShown run={run.id} count={abilities} nouns={["ability", "abilities"]} />
      <TrackSlices
        benchmark={benchmark}
        metrics={metrics}
        report={report}
        failuresOf={scoring.canSeeTasks ? failuresOf : undefined}
      />
      {report.reliability && <Chart {...reliabilityOf([{ name, bins: report.reliability }])} />}
    </Section>
  );
}
