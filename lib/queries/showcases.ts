import { listedRuns, VISITOR } from "@/lib/auth/access";
import { TaskQuery, type TaskRow } from "@/lib/pack";
import { SHOWCASES } from "@/lib/sandbox/showcases";
import { catalog } from "@/lib/store/catalog";
import { SANDBOX_OWNER } from "@/lib/work/sandbox-runs";
import { packOf } from "./pack";
import { findRun } from "./run";

export type TellingTrace = { benchmark: string; invitation: string; run: string; task: TaskRow };

/** For each paper, a failed task of a reference run. There are none before the sandbox is seeded, or after it is removed. */
export async function tellingTraces(): Promise<TellingTrace[]> {
  const traces = SHOWCASES.map(async ({ benchmark, invitation, system, track, cause }) => {
    const found = await catalog().run.findFirst({
      where: { ownerId: SANDBOX_OWNER.id, current: { system }, ...listedRuns(VISITOR) },
      select: { id: true },
    });
    const run = found && (await findRun(VISITOR, found.id));
    if (!run?.scoring?.canSeeTasks) return [];
    const [task] = (await packOf(run)).page(
      TaskQuery.parse({ track, cause, sort: "causeStep", order: "desc", size: 1 }),
    ).rows;
    return task ? [{ benchmark, invitation, run: run.id, task }] : [];
  });
  return (await Promise.all(traces)).flat();
}
