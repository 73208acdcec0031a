import { catalog } from "./catalog";
import { removeRun } from "./remove-run";
import { SANDBOX_OWNER } from "./sandbox-owner";

export const SANDBOX = "sandbox";

const SEEDED = { ownerId: SANDBOX_OWNER.id };

export const countSandboxRuns = (): Promise<number> => catalog().run.count({ where: SEEDED });

export async function removeSandboxRuns(): Promise<void> {
  for (const { id } of await catalog().run.findMany({ where: SEEDED, select: { id: true } })) await removeRun(id);
}
