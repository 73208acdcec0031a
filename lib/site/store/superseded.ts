import { nameAlone, StoredParameters } from "@/lib/core/parameters";
import type { Prisma } from "./catalog";
import { recordEvent, THE_SITE } from "./events";

/**
 * For a run that leaves its boards: the runs that it superseded go back on them, so that the owner is not left with none
 * there. If it was superseded itself, they pass to its successor instead.
 */
export async function releaseSuperseded(id: string, transaction: Prisma.TransactionClient): Promise<void> {
  const released = await transaction.run.findMany({
    where: { supersededById: id },
    include: { current: { select: { system: true, benchmark: true, parameters: true } } },
  });
  if (released.length === 0) return;
  const { supersededById } = await transaction.run.findUniqueOrThrow({ where: { id } });
  await transaction.run.updateMany({ where: { supersededById: id }, data: { supersededById } });
  if (supersededById) return;
  for (const { id: runId, current, withdrawnAt, takenDownAt } of released) {
    if (withdrawnAt || takenDownAt) continue;
    const name = nameAlone({ system: current?.system ?? "", parameters: StoredParameters.parse(current?.parameters) });
    const summary = `put “${name}” back on the boards, since the run that superseded it has left them`;
    const event = { kind: "restored", summary, runId, benchmark: current?.benchmark, isPublic: true } as const;
    await recordEvent(THE_SITE, event, transaction);
  }
}
