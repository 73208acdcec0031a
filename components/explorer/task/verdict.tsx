import type { ReactNode } from "react";
import { MISSES } from "@/components/failures/kinds";
import { HowFound } from "@/components/judge/how-found";
import { CAUSES, OutcomeBadge } from "@/components/run/outcome";
import { Badge } from "@/components/ui/badge";
import { mixUpIn } from "@/lib/site/queries/episode-record";
import { type Note, noteOn, notesOf } from "@/lib/site/queries/notes";
import { otherRunsOn } from "@/lib/site/queries/other-runs";
import { nounOf } from "../explorer";
import { CauseSentence } from "./cause";
import { Evidence, MixUpNote } from "./evidence";
import type { ExploredTask } from "./explored-task";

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

function OtherRuns({ runs, failed }: { runs: number; failed: number }): ReactNode {
  return (
    <p className="text-muted">
      {2 * failed > runs
        ? `Most other runs fail it too (${failed} of ${runs}), so the task may be hard, or its gold in doubt.`
        : `${runs - failed} of ${runs} other runs get it right.`}
    </p>
  );
}

/** The outcome, its computed cause with the evidence, and what the owner has to add. */
export async function Verdict({ explored }: { explored: ExploredTask }): Promise<ReactNode> {
  const { run, task, episode } = explored;
  const note = noteOn(await notesOf(run, task.id), task);
  const others = task.status === "failed" ? await otherRunsOn(run, task) : null;
  const telling = { noun: nounOf(explored), linked: Boolean(episode?.steps) };
  const mixUp = await mixUpIn(run, task, episode);
  return (
    <div className="min-w-0 space-y-2">
      <p className="flex flex-wrap items-center gap-2">
        <OutcomeBadge status={task.status} />
        {task.cause && (
          <strong className="font-semibold text-base">
            {task.cause === "unknown" ? "Cause unknown" : CAUSES[task.cause].name}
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
      {mixUp && <MixUpNote mixUp={mixUp} {...telling} />}
      {others && <OtherRuns {...others} />}
      {note && <OwnersNote note={note} />}
    </div>
  );
}
