import type { ReactNode } from "react";
import { MISSES } from "@/components/failures/kinds";
import { HowFound } from "@/components/judge/how-found";
import { CAUSES, OutcomeBadge } from "@/components/run/outcome";
import { Badge } from "@/components/ui/badge";
import { Term } from "@/components/ui/term";
import type { NotedRow, TaskDetail } from "@/lib/local/pack";
import { CauseSentence, type StepLinks } from "./cause";
import { Evidence } from "./evidence";

type Note = Pick<NotedRow, "cause" | "text">;
/** `children` are further remarks, which stand before the owner's note. */
type Props = StepLinks & { task: TaskDetail; note: Note | undefined; children?: ReactNode };

function OwnersNote({ note: { cause, text } }: { note: Note }): ReactNode {
  return (
    <p className="rounded-md bg-accent-soft px-3 py-1.5">
      <strong className="mr-2 font-semibold">
        {cause ? `The owner corrects the cause to: ${CAUSES[cause].name}` : "The owner's note"}
      </strong>
      <span className="literal">{text}</span>
    </p>
  );
}

/** The outcome, its computed cause with the evidence, and what the owner has to add. */
export function Explanation({ task, note, children, ...telling }: Props): ReactNode {
  return (
    <div className="min-w-0 space-y-2">
      <p className="flex flex-wrap items-center gap-2">
        <OutcomeBadge status={task.status} />
        {task.cause && (
          <strong className="font-semibold text-base">
            <Term name="cause">{task.cause === "unknown" ? "Cause unknown" : CAUSES[task.cause].name}</Term>
          </strong>
        )}
        {task.miss && task.miss !== "wrong" && <Badge>{MISSES[task.miss].name}</Badge>}
        {task.cause && note?.cause && <Badge>computed</Badge>}
      </p>
      <p className="wrap-anywhere empty:hidden">
        <CauseSentence task={task} {...telling} />
      </p>
      {task.diagnosis && <Evidence diagnosis={task.diagnosis} {...telling} />}
      <HowFound diagnosis={task.diagnosis} />
      {children}
      {note && <OwnersNote note={note} />}
    </div>
  );
}
