import type { ReactNode } from "react";
import { taskQuery } from "@/components/explorer/address";
import { DISPUTES, MISSES } from "@/components/failures/kinds";
import { type Column, DataTable } from "@/components/ui/data-table";
import { EagerLink } from "@/components/ui/eager-link";
import { formatValue } from "@/components/ui/format";
import { Absent } from "@/components/ui/marks";
import { paths, type Query } from "@/components/ui/paths";
import { abilityName, type Benchmark, type Metric } from "@/lib/core/benchmarks";
import type { TaskQuery, TaskRow } from "@/lib/local/pack";
import { type Note, noteOn } from "@/lib/site/queries/notes";
import { CAUSES, OutcomeBadge, PINNED_OUTCOME } from "./outcome";

type Props = {
  run: string;
  benchmark: Benchmark;
  rows: readonly TaskRow[];
  /** A column for each. */
  metrics: readonly Metric[];
  sorting: Pick<TaskQuery, "sort" | "order" | "page">;
  /** The list's filter and order, which go along into each task, for stepping from one to the next. */
  view: Query;
  notes: readonly Note[];
};

const clipped = (text: string | null, className = ""): ReactNode =>
  text === null ? <Absent /> : <span className={`line-clamp-3 wrap-anywhere ${className}`}>{text}</span>;

function CauseName({ cause }: Pick<TaskRow, "cause">): ReactNode {
  return (
    cause && (
      <span className={`block whitespace-nowrap ${cause === "unknown" ? "text-muted" : ""}`}>{CAUSES[cause].name}</span>
    )
  );
}

export function TaskTable({
  run,
  benchmark,
  rows,
  metrics,
  sorting: { sort, order, page },
  view,
  notes,
}: Props): ReactNode {
  const noteOf = (row: TaskRow): string | undefined => {
    const note = noteOn(notes, row);
    const correction =
      note?.cause && (row.cause ? `Corrected from ${CAUSES[row.cause].name}` : CAUSES[note.cause].name);
    return (
      note && `Owner: ${[note.cause !== row.cause && correction, note.text].filter(Boolean).join(". ") || "Confirmed"}`
    );
  };
  const causeOf = (row: TaskRow): TaskRow["cause"] => row.cause && (noteOn(notes, row)?.cause ?? row.cause);
  const sortable = (id: string): Pick<Column, "id" | "sortHref"> => ({
    id,
    sortHref: paths.tasks(run, { ...view, sort: id, order: sort === id && order === "asc" ? "desc" : undefined }),
  });
  const columns: Column[] = [
    { ...sortable("id"), header: "Task", className: "min-w-56 w-[32%] sm:min-w-64 align-top" },
    { id: "gold", header: "Gold", className: "min-w-36 align-top" },
    { id: "answer", header: "Answer", className: "min-w-44 align-top" },
    ...metrics.map(({ id, name, unit }) => ({
      ...sortable(`scores.${id}`),
      header: unit === "percent" ? `${name} %` : name,
      numeric: true,
      className: "align-top",
    })),
    { ...sortable("status"), header: "Outcome", className: `align-top ${PINNED_OUTCOME}` },
    { ...sortable("cause"), header: "Cause", className: "align-top" },
  ];
  const empty = (["gold", "answer", "cause"] as const).filter((field) => rows.every((row) => row[field] === null));
  const cellsOf = (row: TaskRow): Record<string, ReactNode> => ({
    id: (
      <>
        <EagerLink
          href={paths.task(run, row.id, taskQuery(row, { ...view, page: page > 1 && page }))}
          className="font-medium hover:text-accent hover:underline"
        >
          {clipped(row.question || row.id)}
        </EagerLink>
        <span className="text-muted text-xs wrap-anywhere">
          {[
            row.question && row.id,
            row.trial && `trial ${row.trial}`,
            row.ability && abilityName(benchmark, row.ability),
          ]
            .filter(Boolean)
            .join(" · ")}
        </span>
      </>
    ),
    gold: clipped(row.gold),
    answer: clipped(row.answer),
    ...Object.fromEntries(
      metrics.map((metric) => {
        const value = row.scores[metric.id];
        return [
          `scores.${metric.id}`,
          value === undefined ? <Absent key={metric.id} reason="not graded" /> : formatValue(value, metric),
        ];
      }),
    ),
    status: (
      <>
        <OutcomeBadge status={row.status} />
        {row.miss && row.miss !== "wrong" && (
          <span className="block whitespace-nowrap text-muted text-xs">{MISSES[row.miss].name}</span>
        )}
        {row.dispute && (
          <span title={DISPUTES[row.dispute].meaning} className="block whitespace-nowrap text-warn text-xs">
            {DISPUTES[row.dispute].name}
          </span>
        )}
      </>
    ),
    cause: (
      <>
        <CauseName cause={causeOf(row)} />
        {row.causeStep !== null && <span className="block text-muted text-xs">step {row.causeStep}</span>}
        {noteOf(row) && <span className="line-clamp-2 max-w-48 text-accent text-xs wrap-anywhere">{noteOf(row)}</span>}
      </>
    ),
  });
  return (
    <DataTable
      label="Tasks"
      columns={columns}
      omitted={empty.filter((field) => field !== "cause" || !rows.some(noteOf))}
      rows={rows.map((row) => ({ id: String(row.n), cells: cellsOf(row) }))}
      sort={{ id: sort, desc: order === "desc" }}
    />
  );
}
