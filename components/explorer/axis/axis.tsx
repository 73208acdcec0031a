import clsx from "clsx";
import { type PointerEvent, type ReactNode, useRef } from "react";
import type { Noun } from "@/lib/site/explorer/noun";
import { usePosition } from "../position";
import type { Side } from "../view";
import { capital, UNDATED } from "../wording";
import { CursorContext, centreOf, LANE, Sign } from "./lane";
import { SideLanes } from "./side-lanes";

type Props = { sides: readonly Side[]; steps: readonly number[]; position: number; noun: Noun };

const MOST_TICKS = 12;

/** Every curve and lifeline over the same steps, with one cursor. A click or a drag on any of them moves it. */
export function Axis({ sides, steps, position, noun }: Props): ReactNode {
  const { go } = usePosition();
  const dragged = useRef<DOMRect | undefined>(undefined);
  const drag = ({ clientX }: PointerEvent): void => {
    if (!dragged.current) return;
    const at = Math.floor((steps.length * (clientX - dragged.current.left)) / dragged.current.width);
    go({ step: steps[Math.max(0, Math.min(steps.length - 1, at))] }, "fluid");
  };
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((size) => steps.length / size <= MOST_TICKS);
  const stride = every ?? Math.ceil(steps.length / MOST_TICKS);
  const undated = new Map(
    sides[0]?.outline.slice(-2).flatMap(({ step, undated }) => (undated ? [[step, UNDATED[undated].sign]] : [])),
  );
  const signOf = (step = 0): string | number => undated.get(step) ?? step;
  const isTick = (at: number): boolean =>
    (at + (steps[0] === 0 ? 0 : 1)) % stride === 0 && Math.abs(at - position) >= stride / 2;

  return (
    <section
      aria-label="Timeline"
      className="touch-pan-y select-none py-2"
      onPointerDown={(event) => {
        const plot = event.button === 0 && event.target instanceof Element ? event.target.closest("[data-plot]") : null;
        dragged.current = plot?.getBoundingClientRect();
        plot?.setPointerCapture(event.pointerId);
        // A finger may be about to scroll the page.
        if (event.pointerType === "mouse") drag(event);
      }}
      onPointerMove={drag}
      onPointerUp={drag}
      onLostPointerCapture={() => {
        dragged.current = undefined;
      }}
    >
      {sides.map((side, at) => (
        <div key={side.source.run} className={clsx(at > 0 && "mt-2 border-t pt-2")}>
          {sides.length > 1 && <p className="truncate px-4 font-semibold text-xs">{side.system}</p>}
          <CursorContext value={{ position, count: steps.length }}>
            <SideLanes side={side} steps={steps} position={position} />
          </CursorContext>
        </div>
      ))}
      <div className={clsx(LANE, "text-muted text-xs tabular-nums")}>
        <span className="self-center font-medium max-md:hidden">{capital(noun)}</span>
        <div
          data-plot
          role="slider"
          tabIndex={0}
          aria-label={capital(noun)}
          aria-valuemin={steps[0]}
          aria-valuemax={steps.at(-1)}
          aria-valuenow={steps[position]}
          className="relative h-6 cursor-col-resize border-t max-md:col-span-2"
          onKeyDown={(event) => {
            if (event.key !== "Home" && event.key !== "End") return;
            event.preventDefault();
            go({ step: steps.at(event.key === "Home" ? 0 : -1) });
          }}
        >
          {steps.flatMap((step, at) =>
            isTick(at) ? (
              <Sign key={step} at={centreOf(at, steps.length)} className="top-1 h-5">
                {signOf(step)}
              </Sign>
            ) : (
              []
            ),
          )}
          <Sign
            at={centreOf(position, steps.length)}
            className="top-1 h-5 min-w-5 rounded bg-accent px-1 font-semibold text-on-accent"
          >
            {signOf(steps[position])}
          </Sign>
        </div>
      </div>
    </section>
  );
}
