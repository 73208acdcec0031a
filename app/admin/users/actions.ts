"use server";

import { z } from "zod";
import { ShortText } from "@/lib/site/api/paging";
import { requireAdmin } from "@/lib/site/auth/access";
import { VALID_DAYS } from "@/lib/site/auth/invitations";
import { changeUser } from "@/lib/site/auth/users";
import { inviteUser, setRegistration, withdrawInvitation } from "@/lib/site/commands/admit-users";
import { StorageCap, setStorageCap } from "@/lib/site/commands/set-storage-cap";
import { type Outcome, perform } from "@/lib/site/http/action";

const Role = z.enum(["member", "admin"]);

export async function inviteAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ role: Role }), form, async (viewer, { role }) => {
    const secret = await inviteUser(requireAdmin(viewer), role);
    return { secret, done: `It works once, for ${VALID_DAYS} days, and is not shown again.` };
  });
}

export async function revokeInvitationAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ invitation: ShortText }), form, async (viewer, { invitation }) => {
    await withdrawInvitation(requireAdmin(viewer), invitation);
    return {};
  });
}

export async function registrationAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ open: z.stringbool() }), form, async (viewer, { open }) => {
    await setRegistration(requireAdmin(viewer), open);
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

export async function storageCapAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ user: ShortText.optional(), gb: StorageCap.optional() }), form, async (viewer, cap) => {
    await setStorageCap(requireAdmin(viewer), cap);
    return { done: "Saved." };
  });
}
