import { requireAdmin, requireMember, type Viewer } from "@/lib/site/auth/access";
import { catalog, type User } from "@/lib/site/store/catalog";
import { containing, type Listed, pageOf } from "./listing";

export type UserView = Pick<User, "id" | "name" | "email" | "role" | "disabledAt" | "createdAt"> & {
  runs: number;
  hasPassword: boolean;
  hasGithub: boolean;
};

const SELECT = {
  id: true,
  name: true,
  email: true,
  role: true,
  disabledAt: true,
  createdAt: true,
  accounts: { select: { providerId: true } },
} as const;

type Row = Omit<UserView, "runs" | "hasPassword" | "hasGithub"> & {
  accounts: { providerId: string }[];
};

async function userView({ accounts, ...user }: Row): Promise<UserView> {
  // Prisma's `_count` would count the runs of every user on the site.
  const runs = await catalog().run.count({ where: { ownerId: user.id } });
  const has = (provider: string): boolean => accounts.some(({ providerId }) => providerId === provider);
  return { ...user, runs, hasPassword: has("credential"), hasGithub: has("github") };
}

export async function ownAccount(viewer: Viewer): Promise<UserView> {
  return userView(await catalog().user.findUniqueOrThrow({ where: { id: requireMember(viewer).id }, select: SELECT }));
}

export async function listUsers(viewer: Viewer, query: { q?: string; page: number }): Promise<Listed<UserView>> {
  requireAdmin(viewer);
  const where = query.q ? { OR: [{ name: containing(query.q) }, { email: containing(query.q) }] } : {};
  const [total, rows] = await Promise.all([
    catalog().user.count({ where }),
    catalog().user.findMany({ where, select: SELECT, orderBy: { email: "asc" }, ...pageOf(query) }),
  ]);
  return { total, rows: await Promise.all(rows.map(userView)) };
}
