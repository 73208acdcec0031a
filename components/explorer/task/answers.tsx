import type { ReactNode } from "react";
import { DISPUTES } from "@/components/failures/kinds";
import { formatWithUnit } from "@/components/ui/format";
import type { Benchmark } from "@/lib/core/benchmarks";
import { textOf } from "@/lib/core/bundle";
import type { Mark } from "@/lib/core/diagnosis";
import type { TaskDetail } from "@/lib/local/pack";
import { shortened } from "@/lib/site/explorer/ends";
import { excerptOf } from "@/lib/site/explorer/excerpt";
import { matchReasonOf } from "@/lib/site/queries/match-reason";
import { ExcerptText } from "../excerpt-text";
import { isPatch } from "./patch";

export const PAIRS = "grid grid-cols-[4.5rem_minmax(0,1fr)] content-start gap-x-3 gap-y-1 [&_dt]:text-muted";
const LONGEST_HEADING = 240;

/** `values` is where the rest of a cut text can be had. */
type Props = { task: TaskDetail; values?: string };
type ShownProps = { values?: string; name: string; value: unknown; path: string; marks?: Mark[] | null };

function Shown({ values, name, value, path, marks }: ShownProps): ReactNode {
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
          <ExcerptText excerpt={excerptOf(text, path, moved)} values={values} fold={220} />
        ) : (
          <span className="font-normal text-muted">empty</span>
        )}
      </dd>
    </>
  );
}

/** The question or, if that is too long, how it starts. */
export function headingOf({ id, task: { question = "" } }: TaskDetail): string {
  const [firstLine = ""] = question.trim().split("\n", 1);
  const isShort = question.length <= LONGEST_HEADING;
  return (isShort ? question : firstLine.length > 25 && shortened(firstLine, 120)) || `Task ${id}`;
}

/** What was expected, after the question if its heading could not hold it. */
export function Asked({ task, values }: Props): ReactNode {
  const { question = "", gold, options, required, protected: secret, unanswerable } = task.task;
  const lettered = options?.map((option, at) => `${String.fromCharCode(65 + at)}. ${option}`).join("\n");
  return (
    <>
      {question.length > LONGEST_HEADING && (
        <Shown values={values} name="Question" value={question} path="task.question" />
      )}
      <Shown values={values} name="Options" value={lettered} path="task.options" />
      <Shown
        values={values}
        name="Gold"
        value={gold ?? (unanswerable ? "There is no answer." : undefined)}
        path="task.gold"
      />
      <Shown values={values} name="Must say" value={required} path="task.required" />
      <Shown values={values} name="Protected" value={secret} path="task.protected" />
    </>
  );
}

/** What a run answered, and how that was scored. */
export function Given({ task, values, benchmark }: Props & { benchmark: Benchmark }): ReactNode {
  const { result, extracted, scores, dispute } = task;
  const figures = benchmark.metrics.flatMap((metric) => {
    const value = scores[metric.id];
    // A metric over several trials says nothing new of one.
    return value === undefined || !metric.listed || (metric.passes ?? 1) > 1 ? [] : { metric, value };
  });
  const isApart = extracted !== null && extracted !== textOf(result?.answer);
  const match = matchReasonOf(task);
  return (
    <>
      {!isPatch(result?.answer) && (
        <Shown values={values} name="Answer" value={result?.answer} path="result.answer" marks={match?.marks} />
      )}
      {isApart && <Shown values={values} name="Read as" value={extracted} path="extracted" />}
      <Shown values={values} name="Error" value={result?.error} path="result.error" />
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
