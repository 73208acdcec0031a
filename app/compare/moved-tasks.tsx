import type { ReactNode } from "react";
import { endName } from "@/components/compare/moves-table";
import { Link } from "@/components/ui/link";
import { Absent } from "@/components/ui/marks";
import { paths } from "@/components/ui/paths";
import { TableCard } from "@/components/ui/table-card";
import type { TaskRow } from "@/lib/local/pack";
import type { Noun } from "@/lib/site/explorer/noun";
import { pinnedBy } from "@/lib/site/http/run-page";
import type { ComparedRun } from "@/lib/site/queries/comparison";

type Props = {
  runs: [reference: ComparedRun, run: ComparedRun];
  letter: string;
  noun: Noun;
  rows: readonly [TaskRow, TaskRow][];
};

/** On a phone a row's cells stand one under another, each after its heading. */
const CELL = "align-top max-sm:flex max-sm:gap-2 max-sm:px-4! max-sm:py-0.5!";

const Heading = ({ children }: { children: string }): ReactNode => (
  <span className="w-8 shrink-0 text-muted sm:hidden">{children}</span>
);

function Answer({ letter, noun, row }: { letter: string; noun: Noun; row: TaskRow }): ReactNode {
  const { status, answer, cause, causeStep } = row;
  const failed = status === "failed";
  return (
    <td className={`min-w-44 ${CELL}`}>
      <Heading>{letter}</Heading>
      <div className="flex min-w-0 gap-1.5">
        <span role="img" aria-label={failed ? "wrong" : "right"} className={failed ? "text-bad" : "text-good"}>
          {failed ? "✗" : "✓"}
        </span>
        <div className="min-w-0">
          <span className="line-clamp-3 wrap-anywhere">{answer}</span>
          {cause && cause !== "unknown" && (
            <span className="text-muted text-xs">
              {endName(cause)}
              {causeStep !== null && `, ${noun} ${causeStep}`}
            </span>
          )}
        </div>
      </div>
    </td>
  );
}

/** Tasks with both runs' answers. Each opens at the failure, beside the other run unless that is an older scoring. */
export function MovedTaskList({ runs: [reference, run], letter, noun, rows }: Props): ReactNode {
  return (
    <TableCard label="The tasks that moved">
      <thead className="max-sm:sr-only">
        <tr>
          <th className="w-1/3">Task</th>
          <th className="w-1/6">Gold</th>
          <th className="w-1/4">A</th>
          <th className="w-1/4">{letter}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([before, after]) => {
          const isFixed = before.status === "failed" && after.status !== "failed";
          const [{ id, track, trial }, opened, beside] = isFixed ? [before, reference, run] : [after, run, reference];
          return (
            <tr key={id} className="max-sm:block max-sm:py-2">
              <td className="min-w-56 align-top max-sm:block max-sm:py-0.5!">
                <Link
                  href={paths.task(opened.id, id, {
                    ...pinnedBy(opened.scoring),
                    track,
                    trial: trial || null,
                    with: beside.scoring.isCurrent && beside.id,
                  })}
                  className="link literal line-clamp-3"
                >
                  {before.question ?? id}
                </Link>
                {before.question && <span className="text-muted text-xs wrap-anywhere">{id}</span>}
              </td>
              <td className={`min-w-32 ${CELL}`}>
                <Heading>Gold</Heading>
                <span className="literal line-clamp-3">{before.gold ?? <Absent />}</span>
              </td>
              <Answer noun={noun} letter="A" row={before} />
              <Answer noun={noun} letter={letter} row={after} />
            </tr>
          );
        })}
      </tbody>
    </TableCard>
  );
}
