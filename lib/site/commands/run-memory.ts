import { requireMember, type Viewer } from "@/lib/site/auth/access";
import { requireOwnRun } from "@/lib/site/queries/run";
import { type NewMemory, putMemory, removeMemory } from "@/lib/site/store/run-memory";
import { eventOn, nameInHistory } from "./run-events";

// A store only explains failures, and no grader sees it. So neither command counts against a hidden key's quota.

/** Gives a run a memory store that lies apart from its answers, and scores it again. */
export async function addRunMemory(viewer: Viewer, runId: string, memory: NewMemory): Promise<void> {
  const actor = requireMember(viewer);
  const run = await requireOwnRun(viewer, runId);
  const event = eventOn(run, "memory", `added a memory store to ${nameInHistory(run)}`);
  await putMemory({ actor, runId, event }, memory);
}

export async function removeRunMemory(viewer: Viewer, runId: string): Promise<void> {
  const actor = requireMember(viewer);
  const run = await requireOwnRun(viewer, runId);
  const event = eventOn(run, "memory", `removed the memory store of ${nameInHistory(run)}`);
  if (run.memoryUploadId !== null) await removeMemory({ actor, runId, event });
}
