import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf, formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { SyntheticMark, TrustMark } from "@/components/ui/marks";
import { paths } from "@/components/ui/paths";
import { Term } from "@/components/ui/term";
import { boardFor, type Cohort, type Row, rowsOf } from "@/lib/core/boards";
import { memoized } from "@/lib/core/boards/memoized";
import type { SiteBoard } from "@/lib/site/queries/board";
import { type BoardView, boardHref, scopeOf } from "./address";
import { Floors, floorsFor } from "./board-notices";
import { type Shared, sharedBy } from "./cells";
import { CohortTable } from "./cohort-table";
import { mainTrustOf } from "./columns";
import { inSentence, leadText } from "./lead";
import { headingOf, sharedTaskCount } from "./row-text";

const MOST_SHARED = 6;
const MOST_UNSCORED = 40;

const summaryOf = memoized(({ judge, rows }: Cohort): string => {
  if (judge?.model === null) return "Sorted but not ranked: each run's verdicts may come from a different judge.";
  const ranked = rows.filter(({ ranking }) => ranking).length;
  return ranked === rows.length ? countOf(ranked, "run") : `${ranked} of ${countOf(rows.length, "run")} ranked`;
});

/** What is the same for every figure of a cohort, and so has no column. */
function SharedFigures({ board, cohort }: { board: SiteBoard; cohort: Cohort }): ReactNode {
  const [tasks, trust] = [sharedTaskCount(cohort.rows), mainTrustOf(boardFor(board, cohort), cohort.rows)];
  const size = tasks !== null && countOf(tasks, "task");
  return (
    <>
      {size && !cohort.label.includes(size) && <p className="text-muted">{size}</p>}
      {trust && <TrustMark trust={trust} />}
      {cohort.rows[0]?.contender.hiddenKey && (
        <Badge>
          <Term
            meaning="Only admins see its answers, so its runs show figures and no tasks."
            more="/docs/benchmarks#hidden-keys"
          >
            hidden key
          </Term>
        </Badge>
      )}
    </>
  );
}

const hasWithheld = memoized((rows: readonly Row[]) => rows.some(({ unranked }) => unranked?.code === "withheld"));

function SharedNote({ reasoner, synthetic }: Shared): ReactNode {
  return (
    <>
      {reasoner && (
        <p className="text-muted wrap-anywhere">
          <Term name="reasoner">Reasoner</Term>: {reasoner}
        </p>
      )}
      {synthetic && <SyntheticMark />}
    </>
  );
}

function KeyChangeLink({ board, cohort }: { board: SiteBoard; cohort: Cohort }): ReactNode {
  const version = cohort.rows[0]?.contender.keyVersion ?? 0;
  if (version < 2 || board.snapshot) return null;
  return (
    <Link href={paths.keyVersion(board.benchmark.id, version)} className="link">
      What this version changed
    </Link>
  );
}

/** A table for each cohort of a board that has been filtered. */
export function BoardTables({ board, view }: { board: SiteBoard; view: BoardView }): ReactNode {
  const { cohorts, unscored, metric } = board;
  if (rowsOf(board).length === 0) {
    const clear = boardHref(board, view, { q: null, reasoner: null, organization: null, trust: null, param: null });
    const action = (
      <Link href={clear} className="button">
        Clear the filters
      </Link>
    );
    return <EmptyState title="No run matches" actions={action} />;
  }
  const leaders = cohorts.slice(0, MOST_SHARED).flatMap(({ rows }) => rows[0]?.contender.run ?? []);
  return (
    <>
      {cohorts.length > 1 && !view.group && (
        <p className="text-muted">
          These runs fall into {cohorts.length} <Term name="cohort">cohorts</Term>, which never share a ranking.{" "}
          <Link href={paths.compare(leaders, scopeOf(board))} className="link">
            Compare the first of each on shared tasks
          </Link>
        </p>
      )}
      {cohorts.map((cohort) => (
        <section key={cohort.id} className="min-w-0 space-y-2">
          <div className="flex flex-wrap items-baseline gap-x-3">
            <h2 className="font-semibold wrap-anywhere">{headingOf(cohort)}</h2>
            <p className="text-muted">{summaryOf(cohort)}</p>
            <SharedFigures board={board} cohort={cohort} />
            <KeyChangeLink board={board} cohort={cohort} />
            <SharedNote {...sharedBy(cohort.rows)} {...(view.group && { reasoner: null })} />
          </div>
          {view.group && cohort.reasoner && cohort.rows.length > 1 && (
            <p className="max-w-5xl wrap-anywhere">{leadText(board, cohort)?.join(" ")}</p>
          )}
          {cohort.judge && <Floors floors={floorsFor(board, cohort)} />}
          <CohortTable board={boardFor(board, cohort)} cohort={cohort} view={view} />
          {!cohort.judge && <Floors floors={floorsFor(board, cohort)} />}
        </section>
      ))}
      {unscored.length > 0 && (
        <section className="space-y-1">
          <h2 className="font-semibold">Not on this board</h2>
          <p className="text-muted">
            These have no figure by {inSentence(metric)}
            {hasWithheld(unscored) && ", or none that a hidden key may show"}.
          </p>
          <ul className="flex flex-wrap gap-x-4 gap-y-1">
            {unscored.slice(0, MOST_UNSCORED).map(({ contender, name }) => (
              <li key={contender.run} className="wrap-anywhere">
                <Link href={paths.run(contender.run)} className="link">
                  {name}
                </Link>{" "}
                {contender.synthetic && <SyntheticMark />}
              </li>
            ))}
            {unscored.length > MOST_UNSCORED && (
              <li className="text-muted">
                and {formatCount(unscored.length - MOST_UNSCORED)} more, which a search finds
              </li>
            )}
          </ul>
        </section>
      )}
    </>
  );
}
