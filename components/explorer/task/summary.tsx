import clsx from "clsx";
import type { ReactNode } from "react";
import { DISPUTES } from "@/components/failures/kinds";
import { formatWithUnit } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { paths } from "@/components/ui/paths";
import { textOf } from "@/lib/core/bundle";
import type { Mark } from "@/lib/core/diagnosis";
import { shortened } from "@/lib/site/explorer/ends";
import { excerptOf } from "@/lib/site/explorer/excerpt";
import { pinnedBy } from "@/lib/site/http/run-page";
import { matchReasonOf } from "@/lib/site/queries/match-reason";
import { ExcerptText } from "../excerpt-text";
import { type ExploredTask, valuesOf } from "./explored-task";
import { isPatch } from "./patch";
import { Verdict } from "./verdict";

const PAIRS = "grid grid-cols-[4.5rem_minmax(0,1fr)] content-start gap-x-3 gap-y-1 [&_dt]:text-muted";
const LONGEST_HEADING = 240;

type ShownProps = { explored: ExploredTask; name: string; value: unknown; path: string; marks?: Mark[] | null };

function Shown({ explored, name, value, path, marks }: ShownProps): ReactNode {
  if (value === undefined) return null;
  const whole = textOf(value);
  const text = whole.trim();
  const skipped = whole.length - whole.trimStart().length;
  const moved = (marks ?? []).map(([start, end]): Mark => [start - skipped, end - skipped]);
  return (
    <>
      <dt>{name}</dt>
      <dd className={text.length < LONGEST_HEADING ? "font-medium" : undefined}>
        {text ? (
          <ExcerptText excerpt={excerptOf(text, path, moved)} values={valuesOf(explored)} fold={220} />
        ) : (
          <span className="font-normal text-muted">empty</span>
        )}
      </dd>
    </>
  );
}

function Expected({ explored }: { explored: ExploredTask }): ReactNode {
  const { gold, options, required, protected: secret, unanswerable } = explored.task.task;
  const lettered = options?.map((option, at) => `${String.fromCharCode(65 + at)}. ${option}`).join("\n");
  return (
    <>
      <Shown explored={explored} name="Options" value={lettered} path="task.options" />
      <Shown
        explored={explored}
        name="Gold"
        value={gold ?? (unanswerable ? "There is no answer." : undefined)}
        path="task.gold"
      />
      <Shown explored={explored} name="Must say" value={required} path="task.required" />
      <Shown explored={explored} name="Protected" value={secret} path="task.protected" />
    </>
  );
}

function Given({ explored }: { explored: ExploredTask }): ReactNode {
  const { result, extracted, scores, dispute } = explored.task;
  const figures = explored.scoring.benchmark.metrics.flatMap((metric) => {
    const value = scores[metric.id];
    // A metric over several trials says nothing new of one.
    return value === undefined || !metric.listed || (metric.passes ?? 1) > 1 ? [] : { metric, value };
  });
  const isApart = extracted !== null && extracted !== textOf(result?.answer);
  const match = matchReasonOf(explored.task);
  return (
    <>
      {!isPatch(result?.answer) && (
        <Shown explored={explored} name="Answer" value={result?.answer} path="result.answer" marks={match?.marks} />
      )}
      {isApart && <Shown explored={explored} name="Read as" value={extracted} path="extracted" />}
      <Shown explored={explored} name="Error" value={result?.error} path="result.error" />
      {figures.length > 0 && <dt>{figures.length > 1 ? "Scores" : "Score"}</dt>}
      {figures.length > 0 && (
        <dd className="flex flex-wrap gap-x-4 tabular-nums">
          {figures.map(({ metric, value }) => (
            <span key={metric.id} title={metric.description} className="text-muted">
              <span className="font-medium text-ink">{formatWithUnit(value, metric)}</span>{" "}
              {(metric.name !== "Score" || figures.length > 1) && metric.name}
            </span>
          ))}
        </dd>
      )}
      {match && (
        <>
          <dt>Match</dt>
          <dd className="wrap-anywhere">
            {match.reason} {dispute && <span className="text-warn">{DISPUTES[dispute].meaning}</span>}
          </dd>
        </>
      )}
    </>
  );
}

/** The question, what was expected, and how each run fared. */
export function Summary({ own, other }: { own: ExploredTask; other: ExploredTask | null }): ReactNode {
  const { question = "" } = own.task.task;
  const [firstLine = ""] = question.trim().split("\n", 1);
  const isShort = question.length <= LONGEST_HEADING;
  const heading = (
    <h1
      className={clsx(
        "literal mb-2 font-semibold leading-snug tracking-tight",
        question.length > 70 ? "text-base" : "text-lg",
      )}
    >
      {(isShort ? question : firstLine.length > 25 && shortened(firstLine, 120)) || `Task ${own.task.id}`}
    </h1>
  );
  const asked = (
    <>
      {!isShort && <Shown explored={own} name="Question" value={question} path="task.question" />}
      <Expected explored={own} />
    </>
  );
  return (
    <section
      aria-label="Task"
      className="card grid gap-px overflow-clip bg-line *:min-w-0 *:bg-surface *:px-4 *:py-3 md:grid-cols-2"
    >
      <div className={other ? "md:col-span-2" : undefined}>
        {heading}
        <dl className={PAIRS}>
          {asked}
          {!other && <Given explored={own} />}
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
              <Given explored={explored} />
            </dl>
            <Verdict explored={explored} />
          </div>
        );
      })}
    </section>
  );
}
