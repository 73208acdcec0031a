import { createHash, randomBytes } from "node:crypto";
import { catalog, type Invitation, type Prisma, type Role } from "@/lib/site/store/catalog";
import { siteUrl } from "@/lib/site/store/environment";
import { ACTING_ADMINS } from "./access";

export const VALID_DAYS = 7;

const hashOf = (token: string): string => createHash("sha256").update(token).digest("hex");
const live = (token: string): Prisma.InvitationWhereInput => ({
  tokenHash: hashOf(token),
  expiresAt: { gt: new Date() },
});

/** A one-time link with which to create an account of this role. */
export async function invite(role: Role): Promise<string> {
  const token = randomBytes(24).toString("base64url");
  const expiresAt = new Date(Date.now() + VALID_DAYS * 86_400_000);
  await catalog().invitation.create({ data: { tokenHash: hashOf(token), role, expiresAt } });
  return `${siteUrl()}/join?token=${token}`;
}

/** While no admin can sign in, a fresh link for the first one. Links printed by earlier starts stop working. */
export async function firstAdminLink(): Promise<string | null> {
  if (await catalog().user.count({ where: ACTING_ADMINS })) return null;
  await catalog().invitation.deleteMany({ where: { role: "admin" } });
  return invite("admin");
}

export async function invitedRole(token: string): Promise<Role | null> {
  return (await catalog().invitation.findFirst({ where: live(token) }))?.role ?? null;
}

/** Uses an invitation up. Of two visitors with one link, only the first gets its role. */
export async function redeem(token: string): Promise<Role | null> {
  const role = await invitedRole(token);
  const { count } = await catalog().invitation.deleteMany({ where: live(token) });
  return count ? role : null;
}

export function openInvitations(): Promise<Invitation[]> {
  return catalog().invitation.findMany({ where: { expiresAt: { gt: new Date() } }, orderBy: { createdAt: "desc" } });
}

export async function revokeInvitation(tokenHash: string): Promise<void> {
  await catalog().invitation.deleteMany({ where: { tokenHash } });
}
