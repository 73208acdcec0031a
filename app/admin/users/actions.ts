"use server";

import { z } from "zod";
import { ShortText } from "@/lib/site/api/paging";
import { requireAdmin } from "@/lib/site/auth/access";
import { invite, revokeInvitation, VALID_DAYS } from "@/lib/site/auth/invitations";
import { openRegistration } from "@/lib/site/auth/registration";
import { changeUser } from "@/lib/site/auth/users";
import { type Outcome, perform } from "@/lib/site/http/action";
import { recordEvent } from "@/lib/site/store/events";

const Role = z.enum(["member", "admin"]);

export async function inviteAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ role: Role }), form, async (viewer, { role }) => {
    await recordEvent(requireAdmin(viewer), { kind: "user", summary: `invited a new ${role}` });
    return { secret: await invite(role), done: `It works once, for ${VALID_DAYS} days, and is not shown again.` };
  });
}

export async function revokeInvitationAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ invitation: ShortText }), form, async (viewer, { invitation }) => {
    await recordEvent(requireAdmin(viewer), { kind: "user", summary: "revoked an invitation" });
    await revokeInvitation(invitation);
    return {};
  });
}

export async function registrationAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ open: z.stringbool() }), form, async (viewer, { open }) => {
    await recordEvent(requireAdmin(viewer), { kind: "setting", summary: `${open ? "opened" : "closed"} registration` });
    await openRegistration.set(open);
    return {};
  });
}

export async function changeUserAction(_: Outcome, form: FormData): Promise<Outcome> {
  const Fields = z.object({ user: ShortText, role: Role.optional(), disabled: z.stringbool().optional() });
  return perform(Fields, form, async (viewer, { user, ...change }) => {
    await changeUser(requireAdmin(viewer), user, change);
    return {};
  });
}
