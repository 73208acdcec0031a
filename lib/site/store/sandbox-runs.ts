import { catalog } from "./catalog";
import { removeRun } from "./remove-run";

export const SANDBOX = "sandbox";

/** Owns the reference runs. It has no password and no token, so nobody can act as it. */
export const SANDBOX_OWNER = { id: "sandbox", name: "Memboard sandbox", email: "sandbox@memboard.invalid" } as const;

const SEEDED = { ownerId: SANDBOX_OWNER.id };

export const countSandboxRuns = (): Promise<number> => catalog().run.count({ where: SEEDED });

export async function removeSandboxRuns(): Promise<void> {
  for (const { id } of await catalog().run.findMany({ where: SEEDED, select: { id: true } })) await removeRun(id);
}
