import type { Prisma } from "./catalog";

/** Makes other transactions on this run wait, on any machine, by a write to its row that changes nothing. */
export async function lockRun(id: string, transaction: Prisma.TransactionClient): Promise<void> {
  await transaction.run.updateMany({ where: { id }, data: { lease: { increment: 0 } } });
}
