import type { ReactNode } from "react";
import { taskQuery } from "@/components/explorer/address";
import type { Column } from "@/components/ui/data-table";
import { formatValue } from "@/components/ui/format";
import { paths, type Query } from "@/components/ui/paths";
import { abilityName, type Benchmark, type Metric } from "@/lib/core/benchmarks";
import type { TaskQuery, TaskRow } from "@/lib/local/pack";
import type { Noun } from "@/lib/site/explorer/noun";
import { type Note, noteOn } from "@/lib/site/queries/notes";
import { CAUSES, PINNED_OUTCOME } from "./outcome";
import { type TaskLine, TaskLines } from "./task-lines";

type Props = {
  run: string;
  benchmark: Benchmark;
  noun: Noun;
  rows: readonly TaskRow[];
  /** Each of these metrics gets a column. */
  metrics: readonly Metric[];
  sorting: Pick<TaskQuery, "sort" | "order" | "page">;
  /** The list's filter and order, which go along into each task, for stepping from one to the next. */
  view: Query;
  notes: readonly Note[];
};

export function TaskTable({
  run,
  benchmark,
  noun,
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
    { ...sortable("id"), header: "Task", className: "min-w-56 sm:w-[32%] sm:min-w-64 align-top" },
    // A phone has room only for a task's outcome. The rest is on the task's page.
    { id: "gold", header: "Gold", className: "min-w-36 align-top max-sm:hidden" },
    { id: "answer", header: "Answer", className: "min-w-44 align-top max-sm:hidden" },
    ...metrics.map(({ id, name, unit }) => ({
      ...sortable(`scores.${id}`),
      header: unit === "percent" ? `${name} %` : name,
      numeric: true,
      className: "align-top max-sm:hidden",
    })),
    { ...sortable("status"), header: "Outcome", className: `align-top ${PINNED_OUTCOME}` },
    { ...sortable("cause"), header: "Cause", className: "align-top max-sm:hidden" },
  ];
  const empty = (["gold", "answer", "cause"] as const).filter((field) => rows.every((row) => row[field] === null));
  const lineOf = (row: TaskRow): TaskLine => {
    const { n, id, question, trial, ability, gold, answer, status, miss, dispute, causeStep } = row;
    const scores = metrics.map((metric) => {
      const value = row.scores[metric.id];
      return [`scores.${metric.id}`, value === undefined ? null : formatValue(value, metric)];
    });
    return {
      n,
      href: paths.task(run, id, taskQuery(row, { ...view, page: page > 1 && page })),
      title: question || id,
      subtitle: [question && id, trial && `trial ${trial}`, ability && abilityName(benchmark, ability)]
        .filter(Boolean)
        .join(" · "),
      gold,
      answer,
      scores: Object.fromEntries(scores),
      status,
      miss,
      dispute,
      cause: causeOf(row),
      causeAt: causeStep === null ? null : `${noun} ${causeStep}`,
      note: noteOf(row) ?? null,
    };
  };
  return (
    <TaskLines
      label="Tasks"
      columns={columns}
      omitted={empty.filter((field) => field !== "cause" || !rows.some(noteOf))}
      lines={rows.map(lineOf)}
      sort={{ id: sort, desc: order === "desc" }}
    />
  );
}
