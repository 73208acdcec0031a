import clsx from "clsx";
import { type ReactNode, useMemo } from "react";
import { formatCount } from "@/components/ui/format";
import type { StepOutline } from "@/lib/core/trace";
import type { Noun } from "@/lib/site/explorer/noun";
import { ViewLink } from "../position";
import type { Side } from "../view";
import { capital, eventsAt, isCompaction, storyDay, UNDATED } from "../wording";
import { PANE_HEADER } from "./pane";
import { useRowsInView } from "./use-rows-in-view";

type Props = { side: Side; steps: readonly number[]; position: number; noun: Noun };

const ROW = 32;

function Counts({ step }: { step: StepOutline }): ReactNode {
  return (
    <span className="ml-auto flex shrink-0 gap-1.5 text-xs">
      {isCompaction(step) && <span title="Compaction">▼</span>}
      {step.added > 0 && <span className="text-good">+{formatCount(step.added)}</span>}
      {step.updated > 0 && <span className="text-warn">~{formatCount(step.updated)}</span>}
      {step.deleted > 0 && <span className="text-bad">−{formatCount(step.deleted)}</span>}
    </span>
  );
}

export function SessionList({ side, steps, position, noun }: Props): ReactNode {
  const byStep = useMemo(() => new Map(side.outline.map((step) => [step.step, step])), [side.outline]);
  const { scroller, first, end } = useRowsInView(ROW, position);
  return (
    <nav aria-label={`${capital(noun)}s`} className="flex min-h-0 flex-col bg-surface contain-size max-lg:hidden">
      <div className={PANE_HEADER}>
        <h2 className="font-semibold">{capital(noun)}s</h2>
        <span className="text-muted text-xs">
          {formatCount(steps.length - side.outline.filter(({ undated }) => undated).length)}
        </span>
      </div>
      <div ref={scroller} className="min-h-0 flex-1 overflow-y-auto">
        <ol className="relative" style={{ height: steps.length * ROW }}>
          {steps.slice(first, end).map((number, at) => {
            const index = first + at;
            const step = byStep.get(number);
            const events = side.facts.flatMap(({ lifeline }) => eventsAt(lifeline, number));
            const event = (["lost", "told", "asked"] as const).find((each) => events.includes(each));
            return (
              <li key={number} className="absolute inset-x-0" style={{ top: index * ROW, height: ROW }}>
                <ViewLink
                  to={{ step: number }}
                  aria-current={index === position ? "step" : undefined}
                  className={clsx(
                    "flex h-full items-center gap-2 overflow-hidden whitespace-nowrap border-l-2 pr-3 pl-3.5 tabular-nums -outline-offset-2",
                    index === position ? "border-accent bg-accent-soft" : "border-transparent hover:bg-sunken",
                  )}
                >
                  <span className="min-w-5 shrink-0 font-medium">
                    {step?.undated ? UNDATED[step.undated].name : number}
                  </span>
                  <span className="truncate text-muted text-xs">{storyDay(step?.time) || side.gists[number]}</span>
                  {event && (
                    <span className={clsx("font-semibold text-xs", event === "lost" ? "text-bad" : "text-accent")}>
                      {event}
                    </span>
                  )}
                  {step && <Counts step={step} />}
                </ViewLink>
              </li>
            );
          })}
        </ol>
      </div>
    </nav>
  );
}
