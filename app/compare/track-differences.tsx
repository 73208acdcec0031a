import type { ReactNode } from "react";
import { DifferenceTable } from "@/components/compare/difference-table";
import { Callout } from "@/components/ui/callout";
import { Section } from "@/components/ui/section";
import { Switch } from "@/components/ui/tabs";
import type { Benchmark, Metric, Track } from "@/lib/core/benchmarks";
import type { RunComparison } from "@/lib/core/comparison";
import { type CompareView, compareHref, letterOf } from "./view";

type Props = {
  benchmark: Benchmark;
  track: Track;
  metrics: Metric[];
  comparisons: readonly RunComparison[];
  view: CompareView;
};

export function TrackDifferences({ benchmark, track, metrics, comparisons, view }: Props): ReactNode {
  const current = metrics.find(({ id }) => id === view.metric) ?? metrics[0];
  const tabs = metrics.map(({ id, name }) => ({
    href: compareHref(view, { metric: id }),
    label: name,
    current: id === current?.id,
  }));
  return (
    <Section title={track.name} actions={tabs.length > 1 && <Switch label={`Metric of ${track.name}`} tabs={tabs} />}>
      {comparisons.map((comparison) => {
        const run = comparison.run.id ?? "";
        const letter = letterOf(view, run);
        const compared = comparison.tracks.find((found) => found.track === track.id);
        if (!compared) return <Callout key={run}>A and {letter} have no graded tasks in common here.</Callout>;
        return (
          <DifferenceTable
            key={run}
            benchmark={benchmark}
            comparison={comparison}
            compared={compared}
            letter={letter}
            chosen={track.id === (view.track ?? track.id) ? view.ability : undefined}
            hrefOf={(ability) => `${compareHref(view, { track: track.id, with: run, ability })}#tasks`}
          />
        );
      })}
    </Section>
  );
}
