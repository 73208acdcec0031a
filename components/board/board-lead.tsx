import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { MATCH, SERVER_JUDGE } from "@/lib/core/boards";
import type { SiteBoard } from "@/lib/site/queries/board";
import { type BoardView, boardHref, UNSORTED } from "./address";
import { inSentence, leadText } from "./lead";

/** The answer that a board exists to give, and what its metric is. `board` is the whole one, so no filter changes it. */
export function BoardLead({ board, view }: { board: SiteBoard; view: BoardView }): ReactNode {
  const [cohort] = board.cohorts;
  if (!cohort) return null;
  const [standing, verdict] = leadText(board, cohort) ?? [];
  const { name, description, id } = cohort.metric;
  const official = id === MATCH && board.metrics.find((metric) => metric.id === "f1");
  const isByDefault = view.metric !== board.metric.id && board.metric.id !== SERVER_JUDGE;
  const isPartlyJudged = isByDefault && board.metrics.some((metric) => metric.id === SERVER_JUDGE);
  return (
    <section aria-label="Who leads" className="max-w-5xl space-y-1 border-accent border-l-2 pl-4 wrap-anywhere">
      <p className="text-base">
        {standing ? (
          <>
            {board.cohorts.length > 1 && <span className="text-muted">{cohort.label}: </span>}
            <strong className="font-semibold">{standing}</strong> {verdict}
          </>
        ) : (
          `No public run has a rank by ${inSentence(cohort.metric)}, so none can be said to lead.`
        )}
      </p>
      {description && (
        <p className="text-muted">
          {name}: {description}{" "}
          {official && (
            <Link href={boardHref(board, view, { ...UNSORTED, metric: official.id })} className="link">
              Rank by {official.name}
            </Link>
          )}
        </p>
      )}
      {isPartlyJudged && (
        <p className="text-muted">
          The server's judge has not graded every run, so it does not set the order.{" "}
          <Link href={boardHref(board, view, { ...UNSORTED, metric: SERVER_JUDGE })} className="link">
            Rank those that it has graded
          </Link>
        </p>
      )}
    </section>
  );
}
