import clsx from "clsx";
import type { ReactNode } from "react";
import { RunLetter } from "@/components/compare/run-letter";
import { Asked, Given, headingOf, PAIRS } from "@/components/explorer/task/answers";
import { Explanation } from "@/components/explorer/task/explanation";
import { abilityName, trackName } from "@/lib/core/benchmarks";
import type { ReportedTask } from "@/lib/site/saved-report/content";
import { TracePanes } from "./trace-panes";

/** A task as the explorer sums it up, with its trace folded beneath. Two runs stand side by side. */
export function TaskCard({ task: shown, isAlone }: { task: ReportedTask; isAlone: boolean }): ReactNode {
  const last = shown.at(-1);
  if (!last) return null;
  const { benchmark, report } = last.run;
  const { task } = last.trace;
  const facts = [
    task.id,
    task.trial > 0 && `trial ${task.trial}`,
    report.tracks.length > 1 && trackName(benchmark, task.track),
    task.ability && abilityName(benchmark, task.ability),
  ];
  const explained = ({ trace }: ReportedTask[number]): ReactNode => (
    <Explanation task={trace.task} note={trace.note} noun={trace.noun} linked={false} />
  );
  return (
    <article className="card overflow-clip print:overflow-visible">
      <div className="grid break-inside-avoid gap-px bg-line *:min-w-0 *:bg-surface *:px-4 *:py-3 md:grid-cols-2 print:grid-cols-2">
        <div className={clsx(!isAlone && "col-span-full")}>
          <h3 className="literal font-semibold text-base leading-snug tracking-tight">{headingOf(task)}</h3>
          <p className="mb-2 text-muted text-xs wrap-anywhere">{facts.filter(Boolean).join(" · ")}</p>
          <dl className={PAIRS}>
            <Asked task={task} />
            {isAlone && <Given task={task} benchmark={benchmark} />}
          </dl>
        </div>
        {isAlone && <div>{explained(last)}</div>}
        {!isAlone &&
          shown.map((one) => (
            <div key={one.run.letter} className={clsx("space-y-2", shown.length === 1 && "col-span-full")}>
              <h4 className="flex items-center gap-2 font-semibold wrap-anywhere">
                <RunLetter letter={one.run.letter} /> {one.run.name}
              </h4>
              <dl className={PAIRS}>
                <Given task={one.trace.task} benchmark={one.run.benchmark} />
              </dl>
              {explained(one)}
            </div>
          ))}
      </div>
      {shown.map(({ run, trace }) => (
        <TracePanes key={run.letter} trace={trace} title={isAlone ? "Trace" : `Trace of ${run.letter}`} />
      ))}
    </article>
  );
}
