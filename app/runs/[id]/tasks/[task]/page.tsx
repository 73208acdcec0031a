import type { Metadata } from "next";
import { notFound, redirect } from "next/navigation";
import type { ReactNode } from "react";
import { type Address, addressOf, taskQuery } from "@/components/explorer/address";
import { Explorer } from "@/components/explorer/explorer";
import { Frame } from "@/components/explorer/frame";
import { KeyLink } from "@/components/explorer/shortcuts";
import { Checks } from "@/components/explorer/task/checks";
import { Details, NoteForm } from "@/components/explorer/task/details";
import { type ExploredTask, hasTask, valuesOf } from "@/components/explorer/task/explored-task";
import { isPatch, Patch } from "@/components/explorer/task/patch";
import { Summary } from "@/components/explorer/task/summary";
import { api } from "@/components/explorer/view";
import { paths } from "@/components/ui/paths";
import type { TaskRow } from "@/lib/local/pack";
import { openRunOfPage, pinnedBy, type RunPageProps } from "@/lib/site/http/run-page";
import { explore, exploreBeside, namedApart } from "@/lib/site/queries/exploration";
import { taskOnceAt } from "@/lib/site/queries/old-addresses";
import { neighboursOf } from "@/lib/site/queries/task-list";
import { writeNoteAction } from "./actions";

type Props = RunPageProps<{ task: string }>;

const PAIR = "grid auto-cols-fr items-start gap-3 empty:hidden md:grid-flow-col";

/** Next decodes the segments for this function, though not for the page. */
export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: `Task ${(await params).task}` };
}

/** Through the list that the reader came from: its failures, unless it was narrowed to another outcome. */
async function Neighbours({
  own: { run, scoring, task },
  address,
}: {
  own: ExploredTask;
  address: Address;
}): Promise<ReactNode> {
  const { status = "failed", page: _page, size: _size, ...list } = address.list;
  const { previous, next } = await neighboursOf(run, task, { ...list, status });
  const hrefOf = (row: TaskRow | null): string | null => {
    if (!row) return null;
    const query = taskQuery(row, { ...address.list, with: address.with });
    return paths.task(run.id, row.id, { ...query, ...pinnedBy(scoring) });
  };
  return (
    <>
      <KeyLink name="k" href={hrefOf(previous)}>
        Previous
      </KeyLink>
      <KeyLink name="j" href={hrefOf(next)}>
        {status === "failed" ? "Next failure" : "Next"}
      </KeyLink>
    </>
  );
}

export default async function TaskPage(props: Props): Promise<ReactNode> {
  const { viewer, run, pinned } = await openRunOfPage(props);
  const address = addressOf(await props.searchParams);
  const task = decodeURIComponent((await props.params).task);
  const found = await explore(run, { task, track: address.track, trial: address.trial });
  if (!hasTask(found)) {
    const moved = (await taskOnceAt(run, { task, track: address.track, trial: address.trial })) ?? notFound();
    const query = taskQuery(moved, { ...address.list, with: address.with });
    redirect(paths.task(run.id, moved.task, { ...query, ...pinned }));
  }
  const beside = await exploreBeside(viewer, found, address.with, { task, track: found.task.track });
  const [own, other] = namedApart(found, hasTask(beside) ? beside : null);
  const shownRuns = other ? [own, other] : [own];
  const titled = (title: string, { name }: ExploredTask): string => (other ? `${title} of ${name}` : title);

  return (
    <Frame
      own={own}
      other={other}
      address={address}
      name={task}
      list={{ href: paths.tasks(run.id, { ...address.list, ...pinned }), label: "Tasks" }}
      actions={<Neighbours own={own} address={address} />}
    >
      <Summary own={own} other={other} />
      <div className={PAIR}>
        {shownRuns.map((explored) => {
          const checks = explored.task.result?.checks;
          if (!checks?.length) return null;
          return (
            <Checks
              key={explored.run.id}
              title={titled("Checks", explored)}
              checks={checks}
              values={valuesOf(explored)}
            />
          );
        })}
      </div>
      <Explorer explorations={shownRuns} view={address.view} />
      <div className={PAIR}>
        {shownRuns.map((explored) => {
          const patch = explored.task.result?.answer;
          if (!isPatch(patch)) return null;
          const whole = api.value(valuesOf(explored), "result.answer");
          return <Patch key={explored.run.id} title={titled("Patch", explored)} patch={patch} whole={whole} />;
        })}
      </div>
      <div className={PAIR}>
        <Details explored={own} />
        {run.canManage && <NoteForm explored={own} action={writeNoteAction} />}
      </div>
    </Frame>
  );
}
