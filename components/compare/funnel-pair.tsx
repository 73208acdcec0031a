import type { ReactNode } from "react";
import { FunnelBars } from "@/components/failures/funnel-bars";
import type { Stage } from "@/lib/core/bundle";
import type { TrackComparison } from "@/lib/core/comparison";

const SIDES = ["reference", "run"] as const;

type Props = {
  compared: TrackComparison;
  /** What the new run goes by. The reference is A. */
  letter: string;
  ability?: string;
  hrefOf?: (side: (typeof SIDES)[number], stage: Stage) => string;
};

/** The funnels of the reference and of another run, side by side. */
export function FunnelPair({ compared: { funnels, sameTasks }, letter, ability, hrefOf }: Props): ReactNode {
  const shown = SIDES.flatMap((side) => {
    const figures = ability ? funnels[side]?.abilities[ability] : funnels[side];
    return figures?.told ? { side, figures } : [];
  });
  if (shown.length === 0) return null;
  return (
    <div className="grid items-start gap-3 lg:grid-cols-2 print:grid-cols-2">
      {shown.map(({ side, figures }) => (
        <FunnelBars
          key={side}
          name={side === "reference" ? "A" : letter}
          funnel={figures}
          hrefOf={hrefOf && ((stage) => hrefOf(side, stage))}
        />
      ))}
      {!sameTasks && (
        <p className="col-span-full text-muted">
          A funnel covers all of its own run's tasks. The other figures here cover only those that both runs have.
        </p>
      )}
    </div>
  );
}
