import clsx from "clsx";
import type { ReactNode } from "react";
import { countOf, formatCount } from "@/components/ui/format";
import { OptionalLink } from "@/components/ui/link";
import { Term } from "@/components/ui/term";
import type { FunnelFigures, Stage } from "@/lib/core/bundle";
import { adviceOn, costliestStep, stepsOf } from "@/lib/core/funnel";
import { STAGES } from "./kinds";

type Props = {
  /** What its run goes by, where two funnels stand side by side. */
  name?: string;
  funnel: FunnelFigures;
  /** How many causes the run's owner has corrected, where counts that heed them stand beside it. */
  corrections?: number;
  hrefOf?: (stage: Stage) => string;
};

const ROW = "grid grid-cols-[4.5rem_3.25rem_minmax(0,1fr)_3.75rem_3rem] items-center gap-x-2 px-4 py-1.5 sm:gap-x-4";

const COST =
  "The points that the run would gain if this stage lost nothing. It is an estimate: the lost tasks are taken to be right as often as those of their ability whose facts did arrive.";

const LOST =
  "The tasks whose facts got no further. One that was answered rightly without them counts too, so this can be more than the failures with that cause.";

export const formatCost = (cost: number | null): string => (cost === null ? "–" : (100 * cost).toFixed(1));

function Bar({ kept, lost, of }: { kept: number; lost: number; of: number }): ReactNode {
  const share = (tasks: number): string => `${(100 * tasks) / of}%`;
  return (
    <svg aria-hidden="true" height="14" className="w-full rounded-sm bg-sunken">
      <rect width={share(kept)} height="14" className="fill-accent" />
      <rect x={share(kept)} width={share(lost)} height="14" className="fill-bad/40" />
    </svg>
  );
}

/** What to fix first, over a bar for each stage. A bar opens the tasks that its stage lost. */
export function FunnelBars({ name, funnel, corrections = 0, hrefOf }: Props): ReactNode {
  const { tasks: all, told } = funnel;
  const costliest = costliestStep(funnel)?.stage;
  const Frame = hrefOf ? "nav" : "figure";
  return (
    <Frame aria-label={name ? `Funnel of ${name}` : "Funnel"} className="card pb-2 tabular-nums">
      <p className="px-4 pt-3 pb-2 font-semibold text-base">
        {name && <span className="mr-2 text-accent">{name}</span>}
        {adviceOn(funnel)}
      </p>
      <p className={clsx(ROW, "font-medium text-muted text-xs")}>
        <span>Stage</span>
        <span className="text-right">Tasks</span>
        <span className="col-start-4 text-right">
          <Term meaning={LOST} more="/docs/failures#the-funnel">
            Lost here
          </Term>
        </span>
        <span className="text-right">
          <Term meaning={COST} more="/docs/failures#the-funnel">
            Points
          </Term>
        </span>
      </p>
      <p className={ROW}>
        <span className="font-medium">Told</span>
        <span className="text-right">{formatCount(told)}</span>
        <Bar kept={told} lost={0} of={told} />
      </p>
      {stepsOf(funnel).map(({ stage, tasks, lost, cost }) => (
        <OptionalLink
          key={stage}
          href={hrefOf?.(stage)}
          plain={clsx(ROW, stage === costliest && "font-semibold")}
          title={STAGES[stage].meaning}
          className={clsx(ROW, "hover:bg-sunken/60", stage === costliest && "font-semibold")}
        >
          <span className={stage === costliest ? undefined : "font-medium"}>{STAGES[stage].name}</span>
          <span className="text-right">{formatCount(tasks)}</span>
          <Bar kept={tasks} lost={lost} of={told} />
          <span className={clsx("text-right", lost ? hrefOf && "link" : "text-muted")}>
            {formatCount(lost)}
            <span className="sr-only"> lost, costing in points</span>
          </span>
          <span className="text-right">{formatCost(cost)}</span>
        </OptionalLink>
      ))}
      {told < all && (
        <p className="px-4 pt-2 pb-1 text-muted text-xs">
          {formatCount(all - told)} of the {countOf(all, "task")} need no fact, or one that could not be followed.
        </p>
      )}
      {corrections > 0 && (
        <p className="px-4 pt-2 pb-1 text-muted text-xs">
          The funnel follows the computed causes. The counts by cause include the owner's{" "}
          {countOf(corrections, "correction")}.
        </p>
      )}
    </Frame>
  );
}
