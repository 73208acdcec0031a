import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { countOf, formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { paths } from "@/components/ui/paths";
import { describeTokens } from "@/lib/local/models/question";
import type { JudgeJob, Left, TrackWork } from "@/lib/site/judge/overview";
import { startJudgingAction, stopJudgingAction } from "./actions";

function Progress({ status, answered, unanswered, calls }: JudgeJob): ReactNode {
  const done = answered + unanswered;
  return (
    <div className="flex flex-wrap items-center gap-x-3 text-muted tabular-nums">
      <span aria-hidden="true" className="h-1.5 w-40 overflow-hidden rounded-full bg-line">
        <span className="block h-full bg-accent" style={{ width: `${(100 * done) / (calls || 1)}%` }} />
      </span>
      {status === "queued" ? "Waiting for the worker" : `${formatCount(done)} of ${countOf(calls, "call")}`}
    </div>
  );
}

const WORDING = {
  verdicts: { by: "judged by", unreadable: "unreadable, and so ungraded" },
  opinions: { by: "opinions from", unreadable: "unreadable or misquoted" },
};

function stateOf({ runs, calls, tokens, unreadable, unreadableTokens, stale }: Left, kind: TrackWork["kind"]): string {
  if (runs === 0) return "It has no published run.";
  const left = [
    calls > 0 && `${countOf(calls, "call")} to make, with ${describeTokens(tokens)}`,
    unreadable > 0 && `${countOf(unreadable, "reply", "replies")} ${WORDING[kind].unreadable}`,
    calls === 0 && stale > 0 && `${formatCount(stale)} to score again from stored replies`,
  ].filter(Boolean);
  const again = unreadable > 0 && calls === 0 ? ` Asking again sends ${describeTokens(unreadableTokens)}.` : "";
  return `${countOf(runs, "run")}: ${left.join("; ") || "nothing left to ask"}.${again}`;
}

type Props = {
  work: TrackWork;
  model: string;
  badge: ReactNode;
  /** Stands in for the buttons while the job's size has not been worked out. */
  sizeLink?: ReactNode;
};

export function TrackWorkItem({ work, model, badge, sizeLink }: Props): ReactNode {
  const { kind, benchmark, track, judgedBy, job, isAtWork, rescoring } = work;
  const left = rescoring ? null : work.left;
  const order = { kind, benchmark: benchmark.id, track: track.id, model };
  const form = "flex max-w-64 flex-wrap justify-end gap-2";
  return (
    <li className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-64 space-y-1">
        <p className="flex flex-wrap items-center gap-2 font-medium">
          <Link href={paths.board(benchmark.id, track.id)} className="hover:underline">
            {benchmark.name}: {track.name}
          </Link>
          {badge}
          {judgedBy && (
            <span className="font-normal text-muted text-xs wrap-anywhere">
              {WORDING[kind].by} {judgedBy}
            </span>
          )}
        </p>
        {job && isAtWork && <Progress {...job} />}
        {!isAtWork && rescoring > 0 && <p className="text-muted">Scoring {countOf(rescoring, "run")} again…</p>}
        {left && <p className="text-muted">{stateOf(left, kind)}</p>}
        {left && left.calls + left.stale > 0 && judgedBy && judgedBy !== model && (
          <p className="text-warn wrap-anywhere">
            If this job ends well, {model} replaces {judgedBy} for every run of this track.
          </p>
        )}
        {job?.failure && (
          <p className="literal text-bad">
            {job.status === "failed"
              ? "The last job did not finish."
              : `No reply to ${countOf(job.unanswered, "call")}.`}{" "}
            {job.failure}
          </p>
        )}
      </div>
      {job && isAtWork && (
        <ActionForm action={stopJudgingAction} values={{ job: job.id }} submit="Stop" className={form} />
      )}
      {!isAtWork && !rescoring && !left && sizeLink}
      {left && left.unreadable > 0 && left.calls === 0 && (
        <ActionForm
          action={startJudgingAction}
          values={{ ...order, calls: String(left.unreadable), again: "true" }}
          submit={`Ask ${formatCount(left.unreadable)} again`}
          className={form}
        />
      )}
      {left && left.calls + left.stale > 0 && (
        <ActionForm
          action={startJudgingAction}
          values={{ ...order, calls: String(left.calls) }}
          submit={left.calls ? `Make ${countOf(left.calls, "call")}` : "Score again"}
          tone="primary"
          className={form}
        />
      )}
    </li>
  );
}
