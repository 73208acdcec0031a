import type { ReactNode } from "react";
import { CAUSES, OutcomeBadge, PINNED_OUTCOME } from "@/components/run/outcome";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Absent } from "@/components/ui/marks";
import { paths } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { TableCard } from "@/components/ui/table-card";
import type { TaskRow } from "@/lib/local/pack";
import type { Noun } from "@/lib/site/explorer/noun";
import { pinnedBy } from "@/lib/site/http/run-page";
import type { Exploration } from "@/lib/site/queries/exploration";
import { ViewLink } from "./position";

type Props = { episode: string; own: Exploration; other: Exploration | null };

const MOST_TASKS = 100;

const nameOf = ({ track, id }: TaskRow): string => JSON.stringify([track, id]);

function Outcome({ row, noun }: { row: TaskRow | undefined; noun: Noun }): ReactNode {
  if (!row) return <Absent reason="not in this run" />;
  return (
    <span className="flex gap-x-2 whitespace-nowrap max-md:flex-col max-md:items-start md:items-center">
      <OutcomeBadge status={row.status} />
      {row.cause && CAUSES[row.cause].name}
      {row.causeStep !== null && (
        <ViewLink to={{ step: row.causeStep }} reveal className="link">
          {noun} {row.causeStep}
        </ViewLink>
      )}
    </span>
  );
}

/** An episode's tasks: first those on which two runs differ, then the failures. */
export function EpisodeTasks({ episode, own, other }: Props): ReactNode {
  const { run, scoring } = own;
  const theirs = new Map(other?.rows.map((row) => [nameOf(row), row]));
  const differs = (row: TaskRow): boolean => (theirs.get(nameOf(row)) ?? row).status !== row.status;
  const weightOf = (row: TaskRow): number => 2 * Number(differs(row)) + Number(row.status === "failed");
  const rows = [...own.rows].sort((a, b) => weightOf(b) - weightOf(a));
  const linkTo = ({ id, track, trial }: TaskRow): string =>
    paths.task(run.id, id, { track, trial: trial || null, episode, with: other?.run.id, ...pinnedBy(scoring) });
  const pinned = other ? undefined : PINNED_OUTCOME;
  const noun = own.noun;
  if (rows.length === 0) return <p className="text-muted">No task is asked of this episode.</p>;
  return (
    <Section
      title="Tasks"
      description={other && `The outcomes differ on ${countOf(rows.filter(differs).length, "task")}, which come first.`}
      actions={
        <Link href={paths.tasks(run.id, { episode, ...pinnedBy(scoring) })} className="link">
          {rows.length > MOST_TASKS ? `All ${countOf(rows.length, "task")}` : "Filter and sort"} in the task list
        </Link>
      }
    >
      <TableCard label="The episode's tasks">
        <thead>
          <tr>
            <th>Question</th>
            <th className="max-sm:hidden">Gold</th>
            {!other && <th className="max-sm:hidden">Answer</th>}
            <th className={pinned}>{other ? own.name : "Outcome"}</th>
            {other && <th>{other.name}</th>}
          </tr>
        </thead>
        <tbody className="[&_p]:line-clamp-2 [&_p]:wrap-anywhere">
          {rows.slice(0, MOST_TASKS).map((row) => (
            <tr key={row.n}>
              <td className="w-2/5 min-w-36 sm:min-w-56">
                <p>
                  <Link href={linkTo(row)} className="font-medium hover:text-accent hover:underline">
                    {row.question || row.id}
                  </Link>
                </p>
              </td>
              <td className="max-sm:hidden">
                <p>{row.gold}</p>
              </td>
              {!other && (
                <td className="max-sm:hidden">
                  <p>{row.answer}</p>
                </td>
              )}
              <td className={pinned}>
                <Outcome row={row} noun={noun} />
              </td>
              {other && (
                <td>
                  <Outcome row={theirs.get(nameOf(row))} noun={noun} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </TableCard>
    </Section>
  );
}
