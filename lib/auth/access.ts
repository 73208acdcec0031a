import type { Prisma, Run, Scoring, User } from "@/lib/store/catalog";
import { Refusal } from "@/lib/store/refusal";

// Every decision about who may see or do what is made in this file.

export type Member = Pick<User, "id" | "name" | "role">;
export type Viewer = { user: Member | null };

export const VISITOR: Viewer = { user: null };

export const isAdmin = ({ user }: Viewer): boolean => user?.role === "admin";

/** Runs that anyone may open. */
export const PUBLIC_RUNS: Prisma.RunWhereInput = { publishedAt: { not: null }, withdrawnAt: null, hiddenAt: null };

/** Runs that the viewer may open. To anyone else, a run does not exist. */
export function openableRuns(viewer: Viewer): Prisma.RunWhereInput {
  if (isAdmin(viewer)) return {};
  return viewer.user ? { OR: [PUBLIC_RUNS, { ownerId: viewer.user.id }] } : PUBLIC_RUNS;
}

/** Runs that the viewer's boards and lists show: the public ones and their own. Even an admin is not shown others' drafts. */
export function listedRuns({ user }: Viewer): Prisma.RunWhereInput {
  const own = user ? [{ ownerId: user.id, withdrawnAt: null }] : [];
  return { supersededById: null, OR: [PUBLIC_RUNS, ...own] };
}

export function canManageRun(viewer: Viewer, run: Pick<Run, "ownerId">): boolean {
  return isAdmin(viewer) || viewer.user?.id === run.ownerId;
}

/** Whether the viewer may see gold, per-task scores, causes and small figures of something that a key graded. */
export function canSeeTasks(viewer: Viewer, { hiddenKey }: Pick<Scoring, "hiddenKey">): boolean {
  return !hiddenKey || isAdmin(viewer);
}

export function requireMember({ user }: Viewer): Member {
  if (!user) throw new Refusal("signed-out", "Sign in, or send an API token as `Authorization: Bearer TOKEN`.");
  return user;
}

export function requireAdmin(viewer: Viewer): Member {
  const user = requireMember(viewer);
  if (!isAdmin(viewer)) throw new Refusal("forbidden", "Only an admin may do this.");
  return user;
}
