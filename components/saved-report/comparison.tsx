import type { ReactNode } from "react";
import { DifferenceTable } from "@/components/compare/difference-table";
import { FunnelPair } from "@/components/compare/funnel-pair";
import { MovesTable } from "@/components/compare/moves-table";
import { ParameterChanges } from "@/components/compare/parameter-changes";
import { MOST_SHOWN } from "@/components/run/not-shown";
import { Callout } from "@/components/ui/callout";
import { Section } from "@/components/ui/section";
import { trackName } from "@/lib/core/benchmarks";
import type { RunComparison } from "@/lib/core/comparison";
import type { ReportedRun } from "@/lib/site/saved-report/content";

type Props = { reference: ReportedRun; run: ReportedRun; comparison: RunComparison };

/** One run against the reference, track by track: the differences, both funnels, and where the tasks went. */
export function ComparisonPart({ reference: { benchmark }, run: { letter }, comparison }: Props): ReactNode {
  if (comparison.tracks.length === 0) return <Callout>A and {letter} have no graded tasks in common.</Callout>;
  return comparison.tracks.slice(0, MOST_SHOWN).map((compared, at) => {
    const { track, moves } = compared;
    const title = `${trackName(benchmark, track)}: ${letter} against A`;
    return (
      <Section key={track} title={title}>
        {at === 0 && <ParameterChanges comparison={comparison} letter={letter} />}
        <DifferenceTable benchmark={benchmark} comparison={comparison} compared={compared} letter={letter} />
        <FunnelPair compared={compared} letter={letter} />
        {moves && <MovesTable moves={moves} letter={letter} label={`Where each task went, on ${title}`} />}
      </Section>
    );
  });
}
