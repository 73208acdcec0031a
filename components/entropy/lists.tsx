import type { ReactNode } from "react";
import { capital } from "@/components/explorer/wording";
import { EmptyState } from "@/components/ui/empty-state";
import { formatCount, formatSigned } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { paths, type Query } from "@/components/ui/paths";
import { Section } from "@/components/ui/section";
import { TableCard } from "@/components/ui/table-card";
import type { Rise } from "@/lib/core/entropy/analysis";
import type { TaskRow } from "@/lib/local/pack";
import type { Noun } from "@/lib/site/explorer/noun";
import { formatNats, NUMBER } from "./nats";
import { TaskCell } from "./task-cell";

type Linked = { run: string; pinned: Query };

function changesOf({ added, updated, deleted }: Rise): string {
  const counts = Object.entries({ added, updated, deleted }).filter(([, count]) => count > 0);
  return counts.map(([kind, count]) => `${formatCount(count)} ${kind}`).join(", ") || "No change recorded";
}

type RisesProps = Linked & { noun: Noun; rises: readonly Rise[]; isPart: boolean };

export function Rises({ run, pinned, noun, rises, isPart }: RisesProps): ReactNode {
  return (
    <Section
      title="Largest rises"
      description="The changes of memory that left the model least sure. Each opens in the explorer."
    >
      {rises.length === 0 ? (
        <EmptyState title="No rise among these values">
          They are read up to each episode's last question.
          {isPart && " The values that are left out here may well rise. Choose them at the top of the page."}
        </EmptyState>
      ) : (
        <TableCard label="Largest rises">
          <thead>
            <tr>
              <th>{capital(noun)}</th>
              <th className="text-right">Rise</th>
              <th className="text-right">From</th>
              <th className="text-right">To</th>
              <th>Memory entries</th>
              <th className="text-right">Failed afterwards</th>
            </tr>
          </thead>
          <tbody>
            {rises.map((rise) => {
              const { episode, trial, step, from, to, failed, tasks } = rise;
              return (
                <tr key={`${trial} ${step} ${episode}`}>
                  <th scope="row" className="min-w-48 wrap-anywhere">
                    <Link
                      href={paths.episode(run, episode, { ...pinned, trial: trial || undefined, step })}
                      className="link"
                    >
                      {episode}
                      {trial > 0 && `, trial ${trial}`}, {noun} {step}
                    </Link>
                  </th>
                  <td className="text-right font-semibold">{formatSigned(to - from, NUMBER)}</td>
                  <td className="text-right text-muted">{formatNats(from)}</td>
                  <td className="text-right text-muted">{formatNats(to)}</td>
                  <td className="whitespace-nowrap">{changesOf(rise)}</td>
                  <td className="text-right">
                    {formatCount(failed)} of {formatCount(tasks)}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </TableCard>
      )}
    </Section>
  );
}

type Wrong = Linked & { tasks: readonly { row: TaskRow; entropy: number }[]; pager: ReactNode };

export function ConfidentlyWrong({ run, pinned, tasks, pager }: Wrong): ReactNode {
  return (
    <Section
      id="wrong"
      title="Confidently wrong"
      description="Failed tasks with low entropy at their question, the surest first."
    >
      <TableCard label="Confidently wrong tasks">
        <thead>
          <tr>
            <th>Question</th>
            <th className="text-right">Entropy</th>
            <th>Gold</th>
            <th>Answer</th>
          </tr>
        </thead>
        <tbody>
          {tasks.map(({ row, entropy }) => (
            <tr key={row.n} className="align-top">
              <TaskCell run={run} pinned={pinned} row={row} />
              <td className="text-right font-semibold">{formatNats(entropy)}</td>
              <td className="literal w-1/6 min-w-32">{row.gold}</td>
              <td className="literal w-2/5 min-w-56">{row.answer}</td>
            </tr>
          ))}
        </tbody>
      </TableCard>
      {pager}
    </Section>
  );
}
