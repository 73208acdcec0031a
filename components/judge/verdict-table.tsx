import type { ReactNode } from "react";
import { TaskCell } from "@/components/entropy/task-cell";
import { PINNED_OUTCOME } from "@/components/run/outcome";
import { Badge } from "@/components/ui/badge";
import { Absent } from "@/components/ui/marks";
import type { Query } from "@/components/ui/paths";
import { TableCard } from "@/components/ui/table-card";
import { PASS_MARK } from "@/lib/core/scoring/graders/grader";
import type { VerdictLine } from "@/lib/site/queries/judge-verdicts";

function VerdictMark({ mark, absent }: { mark: number | null; absent: ReactNode }): ReactNode {
  if (mark === null) return absent;
  const passed = mark >= PASS_MARK;
  return (
    <Badge tone={passed ? "good" : "bad"}>
      <span aria-hidden="true">{passed ? "✓" : "✗"}</span> {passed ? "Right" : "Wrong"}
      {!Number.isInteger(mark) && `, ${mark.toFixed(2)}`}
    </Badge>
  );
}

function Reply({ reply, server }: VerdictLine): ReactNode {
  if (!reply) return <span className="text-muted">No reply is stored.</span>;
  const isLater = reply.readable && server === null;
  return (
    <>
      {isLater && <p className="text-muted">It came after this scoring.</p>}
      {!reply.readable && <p className="text-muted">It is unreadable.</p>}
      {reply.reason && <p className="literal">{reply.reason}</p>}
      <details open={!reply.reason && reply.text.length < 200}>
        <summary className="text-muted text-xs">Whole reply</summary>
        <code className="literal">{reply.text || "(empty)"}</code>
      </details>
    </>
  );
}

export function VerdictTable({
  run,
  pinned,
  lines,
}: {
  run: string;
  pinned: Query;
  lines: readonly VerdictLine[];
}): ReactNode {
  return (
    <TableCard label="Verdicts">
      <thead>
        <tr>
          <th>Question</th>
          <th className="max-sm:hidden">Gold</th>
          <th className="max-sm:hidden">Answer</th>
          <th>Upload</th>
          <th className={PINNED_OUTCOME}>Server</th>
          <th>The judge's reply</th>
        </tr>
      </thead>
      <tbody>
        {lines.map((line) => {
          const { n, gold, answer } = line.row;
          return (
            <tr key={n} className="align-top">
              <TaskCell run={run} pinned={pinned} row={line.row} />
              <td className="w-1/6 min-w-32 max-sm:hidden">
                <p className="line-clamp-4 wrap-anywhere">{gold}</p>
              </td>
              <td className="w-1/4 min-w-40 max-sm:hidden">
                <p className="line-clamp-4 wrap-anywhere">{answer}</p>
              </td>
              <td>
                <VerdictMark mark={line.upload} absent={<Absent />} />
              </td>
              <td className={PINNED_OUTCOME}>
                <VerdictMark mark={line.server} absent={<Badge>Ungraded</Badge>} />
              </td>
              <td className="w-1/5 min-w-56">
                <Reply {...line} />
              </td>
            </tr>
          );
        })}
      </tbody>
    </TableCard>
  );
}
