import clsx from "clsx";
import type { ReactNode } from "react";
import { OutcomeBadge } from "@/components/run/outcome";
import { Link } from "@/components/ui/link";
import { paths } from "@/components/ui/paths";
import { pinnedBy } from "@/lib/site/http/run-page";
import { Asked, Given, headingOf, PAIRS } from "./answers";
import { type ExploredTask, valuesOf } from "./explored-task";
import { Verdict } from "./verdict";

/** The question, what was expected, and how each run fared. */
export function Summary({ own, other }: { own: ExploredTask; other: ExploredTask | null }): ReactNode {
  const { question = "" } = own.task.task;
  const heading = (
    <h1
      className={clsx(
        "literal mb-2 font-semibold leading-snug tracking-tight",
        question.length > 70 ? "text-base" : "text-lg",
      )}
    >
      {headingOf(own.task)}
    </h1>
  );
  return (
    <section
      aria-label="Task"
      className="card grid gap-px overflow-clip bg-line *:min-w-0 *:bg-surface *:px-4 *:py-3 md:grid-cols-2"
    >
      <div className={other ? "md:col-span-2" : undefined}>
        {/* On a phone the verdict comes after the answer, which may fill the screen. */}
        {!other && (
          <p className="float-right ml-2 md:hidden">
            <OutcomeBadge status={own.task.status} />
          </p>
        )}
        {heading}
        <dl className={PAIRS}>
          <Asked task={own.task} values={valuesOf(own)} />
          {!other && <Given task={own.task} values={valuesOf(own)} benchmark={own.scoring.benchmark} />}
        </dl>
      </div>
      {!other && <Verdict explored={own} />}
      {(other ? [own, other] : []).map((explored) => {
        const { run, scoring, task } = explored;
        const alone = paths.task(run.id, task.id, { track: task.track, trial: task.trial, ...pinnedBy(scoring) });
        return (
          <div key={run.id} className="space-y-2">
            <h2 className="font-semibold wrap-anywhere">
              <Link href={alone} className="hover:underline">
                {explored.name}
              </Link>
            </h2>
            <dl className={PAIRS}>
              <Given task={task} values={valuesOf(explored)} benchmark={scoring.benchmark} />
            </dl>
            <Verdict explored={explored} />
          </div>
        );
      })}
    </section>
  );
}
