import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CauseBars } from "@/components/failures/cause-bars";
import { RunHeader } from "@/components/run/run-header";
import { TaskFilters } from "@/components/run/task-filters";
import { TaskTable } from "@/components/run/task-table";
import { SaveReport } from "@/components/saved-report/downloads";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Pager } from "@/components/ui/pager";
import { paths } from "@/components/ui/paths";
import { TaskFilter, TaskQuery } from "@/lib/local/pack";
import { viewState } from "@/lib/site/http/page";
import { openRunOfPage, type RunPageProps } from "@/lib/site/http/run-page";
import { notesOf } from "@/lib/site/queries/notes";
import { taskList } from "@/lib/site/queries/task-list";
import { MOST_REPORTED_TASKS } from "@/lib/site/saved-report/limits";

export const metadata: Metadata = { title: "Tasks" };

export default async function TasksPage(props: RunPageProps): Promise<ReactNode> {
  const { run, scoring, noun, pinned } = await openRunOfPage(props);
  const { benchmark } = scoring;
  const query = viewState(TaskQuery, await props.searchParams);
  const filter = TaskFilter.parse(query);
  const view = {
    ...pinned,
    ...filter,
    size: query.size === TaskQuery.parse({}).size ? undefined : query.size,
    sort: query.sort === "n" ? undefined : query.sort,
    order: query.order === "asc" ? undefined : query.order,
  };
  const { rows, total, facets, metrics, causes } = await taskList(run, benchmark, query);
  const notes = await notesOf(run);
  const narrowed = filter.episode !== undefined || filter.causeStep !== undefined || filter.trial !== undefined;
  const showsCauses =
    (filter.status === "failed" || filter.cause) && !narrowed && !filter.q && !filter.noted && !filter.slice;

  return (
    <>
      <RunHeader run={run} page="tasks" />
      <div className="space-y-3">
        <div className="flex flex-wrap items-end justify-between gap-3">
          <TaskFilters benchmark={benchmark} facets={facets} filter={filter} view={view} hasNotes={notes.length > 0} />
          <div className="flex flex-wrap gap-2">
            <SaveReport
              runs={[run.id]}
              query={{ status: "failed", ...view, size: undefined }}
              holds={`One HTML file with the figures, and the first ${MOST_REPORTED_TASKS} ${filter.status ? "tasks" : "failures"} of this list with their traces`}
            />
            <a href={`/api/v1${paths.runPage(run.id, "tasks.csv", view)}`} className="button">
              Download as CSV
            </a>
          </div>
        </div>
        {narrowed && (
          <p className="text-muted wrap-anywhere">
            Only{filter.episode !== undefined && ` episode ${filter.episode}`}
            {filter.trial !== undefined && ` trial ${filter.trial}`}
            {filter.causeStep !== undefined && ` with a cause at ${noun} ${filter.causeStep}`}.{" "}
            <Link
              href={paths.tasks(run.id, { ...view, episode: undefined, causeStep: undefined, trial: undefined })}
              className="link"
            >
              Show the rest
            </Link>
          </p>
        )}
        {showsCauses && (
          <CauseBars
            causes={causes}
            current={filter.cause}
            hrefOf={(cause) =>
              paths.tasks(run.id, { ...view, status: "failed", cause: cause === filter.cause ? undefined : cause })
            }
          />
        )}
        {rows.length ? (
          <TaskTable
            noun={noun}
            run={run.id}
            benchmark={benchmark}
            rows={rows}
            metrics={metrics}
            sorting={query}
            view={view}
            notes={notes}
          />
        ) : (
          <EmptyState
            title="No task matches"
            actions={
              <Link href={paths.tasks(run.id, pinned)} className="button">
                Show all tasks
              </Link>
            }
          />
        )}
        {total > 0 && (
          <Pager
            page={query.page}
            size={query.size}
            total={total}
            hrefOf={(page) => paths.tasks(run.id, { ...view, page })}
          />
        )}
      </div>
    </>
  );
}
