import { type ReactNode, useMemo, useState } from "react";
import { countOf } from "@/components/ui/format";
import type { TrailReply } from "@/lib/site/api/episodes";
import { usePosition, ViewLink } from "../position";
import { useReply } from "../use-reply";
import { api, type Side } from "../view";
import { Curve, rangeOf, type Series } from "./curve";
import { Lane, Value } from "./lane";
import { LifelineLane } from "./lifeline-lane";
import { type Aligned, EntropyLane, SizeLane } from "./record-lanes";
import { SignalLanes } from "./signal-lanes";

type Props = { side: Side; steps: readonly number[]; position: number };

const FACTS_SHOWN = 4;

function BlameLane({ side: { blamed }, steps, position }: Props): ReactNode {
  const plot = useMemo(() => {
    const tasks = new Map(blamed);
    const series: Series = steps.map((step) => ({ value: tasks.get(step) ?? 0 }));
    return { series, range: rangeOf([series], 0) };
  }, [blamed, steps]);
  const reading = (
    <>
      <Value>{countOf(plot.series[position]?.value ?? 0, "failure")}</Value> traced here
    </>
  );
  return (
    <Lane label="Failures by origin" reading={reading} height="h-9">
      <Curve {...plot} shape="bars" className="text-bad/75" />
    </Lane>
  );
}

/** All that one run has to show on the axis. */
export function SideLanes(props: Props): ReactNode {
  const { side, steps, position } = props;
  const { source, outline, hasSnapshots, facts } = side;
  const [allFacts, setAllFacts] = useState(facts.length <= FACTS_SHOWN + 1);
  const trail = useReply<TrailReply>(api.trail(source, usePosition().view)).reply;
  const own = useMemo((): Aligned => {
    const byStep = new Map(outline.map((step) => [step.step, step]));
    return steps.map((step) => byStep.get(step));
  }, [outline, steps]);
  const shared = { steps, step: steps[position] ?? 0, hasSnapshots };
  return (
    <>
      <EntropyLane own={own} position={position} />
      {side.hasSignal && <SignalLanes source={source} steps={steps} position={position} />}
      <SizeLane own={own} position={position} hasSnapshots={hasSnapshots} />
      {source.task === undefined && side.blamed.length > 0 && <BlameLane {...props} />}
      {facts.slice(0, allFacts ? undefined : FACTS_SHOWN).map(({ text, lifeline, probed }) => (
        <LifelineLane
          key={`${lifeline.told} ${text}`}
          {...shared}
          lifeline={lifeline}
          probed={probed}
          label={
            <ViewLink
              to={{ follow: text, entry: undefined }}
              title={`Follow “${text}”`}
              className="truncate py-1 text-ink hover:underline"
            >
              “{text}”
            </ViewLink>
          }
        />
      ))}
      {!allFacts && (
        <button type="button" className="link mx-4 py-1 text-xs" onClick={() => setAllFacts(true)}>
          {facts.length - FACTS_SHOWN} more facts
        </button>
      )}
      {trail && (
        <LifelineLane
          {...shared}
          lifeline={trail.lifeline}
          label={<span className="truncate text-accent">Following “{trail.label}”</span>}
        />
      )}
    </>
  );
}
