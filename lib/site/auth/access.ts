import { PUBLIC_RUNS } from "@/lib/site/publication";
import type { Prisma, Run, Scoring, User } from "@/lib/site/store/catalog";
import { Refusal } from "@/lib/site/store/refusal";

// Every decision about who may see or do what is made in this file.

export type Member = Pick<User, "id" | "name" | "role">;
export type Viewer = {
  user: Member | null;
  /** The user is known by an API token, and not by a session. */
  byToken?: boolean;
  /** The tokens of the share links that this browser has opened. */
  shares?: string[];
};

export const VISITOR: Viewer = { user: null };

export const isAdmin = ({ user }: Viewer): boolean => user?.role === "admin";

/** Admins who can sign in. A site always keeps one. */
export const ACTING_ADMINS: Prisma.UserWhereInput = { role: "admin", disabledAt: null, accounts: { some: {} } };

/** Runs that the viewer may open. To anyone else, a run does not exist. */
export function openableRuns(viewer: Viewer): Prisma.RunWhereInput {
  if (isAdmin(viewer)) return {};
  const own = viewer.user ? [{ ownerId: viewer.user.id }] : [];
  const shared = viewer.shares?.length ? [sharedRuns(viewer.shares)] : [];
  return { OR: [PUBLIC_RUNS, ...own, ...shared] };
}

/** Runs that these share links open. */
export const sharedRuns = (tokens: string[]): Prisma.RunWhereInput => ({
  shareToken: { in: tokens },
  takenDownAt: null,
});

/** Runs that the viewer's boards and lists show: the public ones and their own. Even an admin is not shown others' drafts. */
export function listedRuns({ user }: Viewer): Prisma.RunWhereInput {
  const own = user ? [{ ownerId: user.id, withdrawnAt: null }] : [];
  return { supersededById: null, OR: [PUBLIC_RUNS, ...own] };
}

/** The runs that a user's boards show and the public's do not. */
export const ownDrafts = (ownerId: string): Prisma.RunWhereInput => ({
  ownerId,
  withdrawnAt: null,
  supersededById: null,
  currentId: { not: null },
  NOT: PUBLIC_RUNS,
});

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

/** A token that has leaked must not be able to make others, which would outlive it. */
export function requireSession(viewer: Viewer): Member {
  const user = requireMember(viewer);
  if (viewer.byToken) throw new Refusal("forbidden", "An API token may not do this. Sign in.");
  return user;
}

export function requireAdmin(viewer: Viewer): Member {
  const user = requireMember(viewer);
  if (!isAdmin(viewer)) throw new Refusal("forbidden", "Only an admin may do this.");
  return user;
}
