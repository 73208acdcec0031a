import type { Member } from "@/lib/site/auth/access";
import { invite, revokeInvitation } from "@/lib/site/auth/invitations";
import { openRegistration } from "@/lib/site/auth/registration";
import { recordEvent } from "@/lib/site/store/events";

/** Returns the invitation's link. */
export async function inviteUser(admin: Member, role: "member" | "admin"): Promise<string> {
  await recordEvent(admin, { kind: "user", summary: `invited a new ${role}` });
  return invite(role);
}

export async function withdrawInvitation(admin: Member, invitation: string): Promise<void> {
  await recordEvent(admin, { kind: "user", summary: "revoked an invitation" });
  await revokeInvitation(invitation);
}

export async function setRegistration(admin: Member, open: boolean): Promise<void> {
  await recordEvent(admin, { kind: "setting", summary: `${open ? "opened" : "closed"} registration` });
  await openRegistration.set(open);
}
