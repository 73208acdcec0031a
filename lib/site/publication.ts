import type { Visibility } from "@/lib/site/api/runs";
import type { Prisma, Run } from "@/lib/site/store/catalog";

// What a run's marks mean: whether it is published, public, and on the boards.

export type Marks = Pick<
  Run,
  "publishedAt" | "withdrawnAt" | "takenDownAt" | "supersededById" | "currentId" | "status"
>;

/** Whether its owner has asked for it to be public, and has not taken that back. */
export const isOffered = (run: Pick<Marks, "publishedAt" | "withdrawnAt">): boolean =>
  run.publishedAt !== null && run.withdrawnAt === null;

/** As its owner is told. An upload that is to be published when scored counts while it waits, and not once it has failed. */
export const isPublished = (run: Marks): boolean =>
  isOffered(run) && (run.currentId !== null || run.status !== "failed");

/** Whether the run is public or ever was, so that a change to it belongs in the public history. */
export const hasPublicHistory = (run: Pick<Marks, "publishedAt" | "takenDownAt" | "currentId">): boolean =>
  run.publishedAt !== null && run.takenDownAt === null && run.currentId !== null;

/** Whether anyone may open it. One that is to be published when scored is private until it has been. */
export const isPublic = (run: Omit<Marks, "supersededById" | "status">): boolean =>
  isOffered(run) && hasPublicHistory(run);

/** `isPublic`, as a condition for the catalog. */
export const PUBLIC_RUNS: Prisma.RunWhereInput = {
  publishedAt: { not: null },
  withdrawnAt: null,
  takenDownAt: null,
  currentId: { not: null },
};

export const isOnBoards = (run: Omit<Marks, "status">): boolean => isPublic(run) && run.supersededById === null;

export function visibilityOf(run: Marks): Visibility {
  if (run.takenDownAt) return "hidden";
  if (run.withdrawnAt) return "withdrawn";
  if (run.supersededById) return "superseded";
  return isPublished(run) ? "published" : "private";
}
