import { type Pack, TaskQuery, type TaskRow } from "@/lib/local/pack";
import { SHOWCASES } from "@/lib/local/sandbox/showcases";
import { listedRuns, VISITOR } from "@/lib/site/auth/access";
import { catalog } from "@/lib/site/store/catalog";
import { remembered } from "@/lib/site/store/remembered";
import { SANDBOX_OWNER } from "@/lib/site/store/sandbox-owner";
import { packIfIntact } from "./pack";
import { findRun } from "./run";

export type TellingTrace = { benchmark: string; invitation: string; run: string; task: TaskRow };

function riseAtCause(pack: Pack, { episode, trial, causeStep }: TaskRow): number {
  const outline = pack.episode(episode ?? "", trial)?.outline ?? [];
  const at = outline.findIndex(({ step }) => step === causeStep);
  return (outline[at]?.entropy?.value ?? 0) - (outline[at - 1]?.entropy?.value ?? Infinity);
}

/** For each showcase, a failed task of a seeded run. There are none before the sandbox is seeded, or after it is removed. */
export const tellingTraces = remembered(async (): Promise<TellingTrace[]> => {
  const traces = SHOWCASES.map(async ({ benchmark, invitation, system, track, cause, pick }) => {
    const found = await catalog().run.findFirst({
      where: { ownerId: SANDBOX_OWNER.id, current: { system }, ...listedRuns(VISITOR) },
      select: { id: true },
    });
    const run = found && (await findRun(VISITOR, found.id));
    if (!run?.scoring?.canSeeTasks) return [];
    const pack = await packIfIntact(run);
    if (!pack) return [];
    const { rows } = pack.page(TaskQuery.parse({ track, cause, sort: "causeStep", order: "desc" }));
    const rises = pick === "rise" ? rows.map((row) => riseAtCause(pack, row)) : [0];
    const task = rows[rises.indexOf(Math.max(...rises))];
    return task ? [{ benchmark, invitation, run: run.id, task }] : [];
  });
  return (await Promise.all(traces)).flat();
});
