import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { type Address, addressOf } from "@/components/explorer/address";
import { Explorer } from "@/components/explorer/explorer";
import { Frame } from "@/components/explorer/frame";
import { KeyLink } from "@/components/explorer/shortcuts";
import { type Attempt, isAttempt, valuesOf } from "@/components/explorer/task/attempt";
import { Checks } from "@/components/explorer/task/checks";
import { Details, NoteForm } from "@/components/explorer/task/details";
import { isPatch, Patch } from "@/components/explorer/task/patch";
import { Summary } from "@/components/explorer/task/summary";
import { api } from "@/components/explorer/view";
import { paths } from "@/components/ui/paths";
import type { TaskRow } from "@/lib/local/pack";
import { openRunOfPage, pinnedBy, type RunPageProps } from "@/lib/site/http/run-page";
import { explore, exploreBeside } from "@/lib/site/queries/exploration";
import { writeNote } from "./actions";

type Props = RunPageProps<{ task: string }>;

const PAIR = "grid auto-cols-fr items-start gap-3 empty:hidden md:grid-flow-col";

/** Next decodes the segments for this function, though not for the page. */
export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: `Task ${(await params).task}` };
}

/** Through the list that the reader came from: its failures, unless it was narrowed to another outcome. */
function Neighbours({ own: { run, scoring, pack, task }, address }: { own: Attempt; address: Address }): ReactNode {
  const { status = "failed", page: _page, ...list } = address.list;
  const { previous, next } = pack.neighbours(task, { ...list, status });
  const hrefOf = (row: TaskRow | null): string | null => {
    if (!row) return null;
    // `track` also narrows the list, so it is added only where the id alone would not do.
    const track = pack.rowsWithId(row.id).some((same) => same.track !== row.track) ? row.track : list.track;
    const query = { ...address.list, track, trial: row.trial || null, with: address.with };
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
  const own = await explore(run, { task, track: address.list.track, trial: address.trial });
  if (!isAttempt(own)) notFound();
  const beside = await exploreBeside(viewer, own, address.with, { task, track: own.task.track });
  const other = isAttempt(beside) ? beside : null;
  const attempts = other ? [own, other] : [own];
  const titled = (title: string, { scoring }: Attempt): string =>
    other ? `${title} of ${scoring.report.system}` : title;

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
        {attempts.map((attempt) => {
          const checks = attempt.task.result?.checks;
          if (!checks?.length) return null;
          return (
            <Checks key={attempt.run.id} title={titled("Checks", attempt)} checks={checks} values={valuesOf(attempt)} />
          );
        })}
      </div>
      <Explorer explorations={attempts} view={address.view} />
      <div className={PAIR}>
        {attempts.map((attempt) => {
          const patch = attempt.task.result?.answer;
          if (!isPatch(patch)) return null;
          const whole = api.value(valuesOf(attempt), "result.answer");
          return <Patch key={attempt.run.id} title={titled("Patch", attempt)} patch={patch} whole={whole} />;
        })}
      </div>
      <div className={PAIR}>
        <Details attempt={own} />
        {run.canManage && <NoteForm attempt={own} action={writeNote} />}
      </div>
    </Frame>
  );
}
