import type { ReactNode } from "react";
import { mixUpIn } from "@/lib/site/queries/episode-record";
import { noteOn, notesOf } from "@/lib/site/queries/notes";
import { otherRunsOn } from "@/lib/site/queries/other-runs";
import { MixUpNote } from "./evidence";
import { Explanation } from "./explanation";
import type { ExploredTask } from "./explored-task";

function OtherRuns({ runs, failed }: { runs: number; failed: number }): ReactNode {
  return (
    <p className="text-muted">
      {2 * failed > runs
        ? `Most other runs fail it too (${failed} of ${runs}), so the task may be hard, or its gold in doubt.`
        : `${runs - failed} of ${runs} other runs get it right.`}
    </p>
  );
}

/** A task's explanation, with what only the site can add: where a wrong answer came from, and how other runs fare. */
export async function Verdict({ explored }: { explored: ExploredTask }): Promise<ReactNode> {
  const { run, task, episode } = explored;
  const note = noteOn(await notesOf(run, task.id), task);
  const others = task.status === "failed" ? await otherRunsOn(run, task) : null;
  const telling = { noun: explored.noun, linked: Boolean(episode?.steps) };
  const mixUp = await mixUpIn(run, task, episode);
  return (
    <Explanation task={task} note={note} {...telling}>
      {mixUp && <MixUpNote mixUp={mixUp} {...telling} />}
      {others && <OtherRuns {...others} />}
    </Explanation>
  );
}
