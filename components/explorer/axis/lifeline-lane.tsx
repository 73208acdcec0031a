import { memo, type ReactNode } from "react";
import type { Lifeline } from "@/lib/core/diagnosis";
import { positionOf } from "../view";
import { eventsAt, isHeld } from "../wording";
import { centreOf, Lane, Sign, Value } from "./lane";

/** Probes say nothing of the time after the question, so a `probed` line ends there. */
type Drawing = { lifeline: Lifeline; steps: readonly number[]; probed?: boolean };

const DISC = "top-1/2 size-4 -translate-y-1/2 rounded-full font-bold text-[10px]";
const SIGNS = {
  told: "top-1/2 size-3 -translate-y-1/2 rounded-full border-2 border-accent bg-surface",
  lost: `${DISC} bg-bad text-surface`,
  asked: `${DISC} bg-ink text-surface`,
};

const Line = memo(function Line({ lifeline, steps, probed }: Drawing): ReactNode {
  const { told, held, asked } = lifeline;
  const at = (step: number): number => centreOf(positionOf(steps, step), steps.length);
  const end = probed && asked !== null ? at(asked) : 100;
  return (
    <>
      {" "}
      <div className="absolute inset-x-0 top-1/2 border-edge border-t border-dotted" />
      {held.map(({ from, to }) => (
        <div
          key={from}
          className="absolute top-1/2 h-1 -translate-y-1/2 rounded-full bg-accent"
          style={{ left: `${at(from)}%`, right: `${100 - (to === null ? end : at(to))}%` }}
        />
      ))}
      {told !== null && <Sign at={at(told)} className={SIGNS.told} />}
      {held.map(
        ({ to }) =>
          to !== null && (
            <Sign key={to} at={at(to)} className={SIGNS.lost}>
              ✕
            </Sign>
          ),
      )}
      {asked !== null && (
        // A question comes after its step, so it stands aside for whatever else happened there.
        <Sign at={at(asked)} className={`${SIGNS.asked} ${eventsAt(lifeline, asked).length > 1 ? "ml-4" : ""}`}>
          ?
        </Sign>
      )}
    </>
  );
});

type Props = Drawing & { label: ReactNode; step: number; hasSnapshots: boolean };

export function LifelineLane({ label, step, hasSnapshots, ...drawing }: Props): ReactNode {
  const events = eventsAt(drawing.lifeline, step);
  const found = isHeld(drawing.lifeline, step) ? "held" : hasSnapshots && "not found in memory";
  const state = drawing.probed ? "by the harness's probes" : found;
  return (
    <Lane label={label} reading={events.length ? <Value>{events.join(", ")} here</Value> : state} height="h-7">
      <Line {...drawing} />
    </Lane>
  );
}

export function LifelineLegend(): ReactNode {
  const item = "flex items-center gap-1";
  const sign = "flex scale-85 items-center justify-center translate-none! leading-none";
  return (
    <span aria-hidden="true" className="flex items-center gap-2 whitespace-nowrap">
      <span className={item}>
        <span className={`${SIGNS.told} ${sign}`} /> told
      </span>
      <span className={item}>
        <span className="h-1 w-3 rounded-full bg-accent" /> held
      </span>
      <span className={item}>
        <span className={`${SIGNS.lost} ${sign}`}>✕</span> lost
      </span>
      <span className={item}>
        <span className={`${SIGNS.asked} ${sign}`}>?</span> asked
      </span>
    </span>
  );
}
