import clsx from "clsx";
import type { ReactNode } from "react";
import { type Column, type DataRow, DataTable } from "@/components/ui/data-table";
import { formatCount, formatInterval } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { paths } from "@/components/ui/paths";
import { Term } from "@/components/ui/term";
import { domainOf, Whisker } from "@/components/ui/whisker";
import { bestFirst, type Cohort, isComparable, type Order, type Row } from "@/lib/core/boards";
import { memoized } from "@/lib/core/boards/memoized";
import type { Trust } from "@/lib/core/bundle";
import type { SiteBoard } from "@/lib/site/queries/board";
import { type BoardView, boardHref, nextOrder } from "./address";
import { FigureCell, pinnedOn, RankCell, SystemCell, sharedBy } from "./cells";
import { columnsOf, type FigureColumn, mainTrustOf, shownColumns, trustOfColumn } from "./columns";
import { coverageOf, headingOf, LENGTH_NOTE, sharedTaskCount } from "./row-text";

export const COMPARE_FORM = "compare-runs";
export const FIRST_ROWS = 40;
/** Rendering more would hold up the web process. Filters and exports reach the rest. */
export const MOST_ROWS = 300;

const domainOfRows = memoized((rows: readonly Row[]) => domainOf(rows.flatMap(({ figure }) => figure ?? [])));

const firstAndPrivate = memoized((rows: readonly Row[], most: number): Row[] =>
  rows.filter(({ contender }, at) => at < most || !contender.isPublic),
);

type NoteProps = { column: FigureColumn; trust: Trust | null; usual: Trust | null };

/** The second line of a heading: what its figures are, or their trust where that is not the table's `usual` one. */
export function HeadingNote({ column, trust, usual }: NoteProps): ReactNode {
  const { role, meaning, metric } = column;
  if (trust && trust === usual) return null;
  const note = role === "gain" ? "95% interval" : (trust ?? (metric ? "mixed trust" : column.note));
  return (
    <span className="block font-normal">
      {role === "gain" ? <Term name="gain">{note}</Term> : null}
      {role !== "gain" &&
        (metric ? <Term name={trust ?? "trust"}>{note}</Term> : <Term meaning={meaning}>{note}</Term>)}
    </span>
  );
}

export function CohortTable({ board, cohort, view }: { board: SiteBoard; cohort: Cohort; view: BoardView }): ReactNode {
  const { metric } = board;
  const figures = shownColumns(columnsOf(board, cohort.rows), view.hide);
  const trusts = figures.map((column) => trustOfColumn(column, cohort.rows));
  const usual = mainTrustOf(board, cohort.rows);
  const sort = view.sort
    ? { id: view.sort, order: view.order ?? "desc" }
    : { id: `metric.${metric.id}`, order: bestFirst(metric.direction) };
  const sortHref = (id: string, first: Order): string =>
    boardHref(board, view, { sort: id, order: nextOrder(sort, id, first) });
  const [main, ...rest] = figures.map(
    (column, at): Column => ({
      id: column.id,
      header: (
        <span
          title={column.meaning || undefined}
          className={column.role === "main" ? "whitespace-normal" : "md:whitespace-normal"}
        >
          {column.label}
        </span>
      ),
      aside: <HeadingNote column={column} trust={trusts[at] ?? null} usual={usual} />,
      sortHref: sortHref(column.id, column.role === "parameter" ? "asc" : bestFirst(column.metric?.direction)),
      numeric: true,
      className: clsx(
        column.role === "main" && "font-semibold",
        at > 1 && column.role !== figures[at - 1]?.role && "border-l",
      ),
    }),
  );
  const columns: Column[] = [
    { id: "pick", header: <span className="sr-only">Compare</span>, className: "w-0 pr-0!" },
    { id: "rank", header: <Term name="rank">Rank</Term>, className: "w-0" },
    { id: "system", header: "System", sortHref: sortHref("system", "asc") },
    ...(main ? [main] : []),
    { id: "interval", header: <Term name="interval">95% interval</Term>, className: "max-sm:pr-0!" },
    ...rest,
    { id: "tasks", header: <Term name="coverage">Tasks</Term>, numeric: true, className: "whitespace-nowrap border-l" },
  ];
  const domain = domainOfRows(cohort.rows);
  const shared = sharedBy(cohort.rows);
  const rowOf = (row: Row): DataRow => {
    const { contender, figure } = row;
    const apart = !isComparable(row);
    const cells = figures.map((column, at) => [
      column.id,
      <FigureCell key={column.id} board={board} column={column} row={row} showTrust={!trusts[at]} />,
    ]);
    return {
      id: contender.run,
      className: clsx(apart && "text-muted", !contender.isPublic && "bg-accent-soft/50"),
      cells: {
        pick: (
          <input
            type="checkbox"
            name="runs"
            value={contender.run}
            form={COMPARE_FORM}
            aria-label={`Compare ${row.name}`}
            className="block size-4 accent-accent"
          />
        ),
        rank: <RankCell row={row} />,
        system: (
          <SystemCell
            contender={contender}
            name={row.name}
            shared={shared}
            href={paths.run(contender.run, pinnedOn(board, contender))}
          />
        ),
        interval: figure && (
          <div className="flex items-center gap-3 whitespace-nowrap text-muted text-xs">
            <Whisker
              estimate={figure}
              domain={domain}
              className={clsx("w-28 max-sm:hidden", !apart && "text-accent")}
            />
            {formatInterval(figure, metric)}
          </div>
        ),
        tasks: coverageOf(row, board.ability),
        ...Object.fromEntries(cells),
      },
    };
  };
  const shown = firstAndPrivate(cohort.rows, view.all ? MOST_ROWS : FIRST_ROWS);
  const isMarked = ({ ranking, gains }: Row): boolean => [ranking, ...gains].some((one) => one?.lengthsDiffer);
  return (
    <>
      <DataTable
        label={headingOf(cohort)}
        columns={columns}
        omitted={sharedTaskCount(cohort.rows) === null ? undefined : ["tasks"]}
        rows={shown.map(rowOf)}
        sort={{ id: sort.id, desc: sort.order === "desc" }}
      />
      {view.all && shown.length < cohort.rows.length && (
        <p className="text-muted">
          These are the first {MOST_ROWS}. Search or filter to find others, or export them all.
        </p>
      )}
      {!view.all && shown.length < cohort.rows.length && (
        <Link href={boardHref(board, view, { all: true })} scroll={false} className="button">
          Show {cohort.rows.length > MOST_ROWS ? `${MOST_ROWS} of` : "all"} {formatCount(cohort.rows.length)} runs
        </Link>
      )}
      {shown.some(isMarked) && <p className="text-muted text-xs">{LENGTH_NOTE}</p>}
    </>
  );
}
