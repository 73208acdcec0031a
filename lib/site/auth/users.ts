import { catalog, type Role, type User } from "@/lib/site/store/catalog";
import { type Actor, COMMAND_LINE, recordEvent } from "@/lib/site/store/events";
import { newId } from "@/lib/site/store/ids";
import { Refusal } from "@/lib/site/store/refusal";
import { ACTING_ADMINS } from "./access";
import { auth } from "./auth";

/** The user with this address, created without a password if there is none. `admin` can raise a role, never lower it. */
export async function ensureUser(address: string, admin: boolean): Promise<User> {
  const email = address.toLowerCase();
  const create = { id: newId(), email, name: email.split("@")[0] ?? email, emailVerified: true };
  const user = await catalog().user.upsert({ where: { email }, create, update: { email } });
  if (user.disabledAt) throw new Refusal("conflict", `${email} is disabled. An admin can enable it on the admin page.`);
  if (!admin || user.role === "admin") return user;
  if (!user.emailVerified) {
    throw new Refusal(
      "conflict",
      `Somebody registered ${email} without an invitation, and may not be its owner. Take the account over with \`memboard password ${email}\` first, or change its role on the admin page.`,
    );
  }
  return changeUser(COMMAND_LINE, user.id, { role: "admin" });
}

export type UserChange = { role?: Role; disabled?: boolean };

export function changeUser(actor: Actor, id: string, { role, disabled }: UserChange): Promise<User> {
  return catalog().$transaction(async (transaction) => {
    // Writing first makes two admins who demote each other at once take turns.
    const admins = await transaction.user.updateMany({ where: ACTING_ADMINS, data: { role: "admin" } });
    if (!(await transaction.user.count({ where: { id } }))) throw new Refusal("not-found", "There is no such user.");
    const disabledAt = disabled === undefined ? undefined : disabled ? new Date() : null;
    const user = await transaction.user.update({ where: { id }, data: { role, disabledAt } });
    if (admins.count && !(await transaction.user.count({ where: ACTING_ADMINS })))
      throw new Refusal("conflict", "This is the only admin who can sign in. Make someone else an admin first.");
    if (disabled) await transaction.session.deleteMany({ where: { userId: id } });
    const log = (summary: string): Promise<void> => recordEvent(actor, { kind: "user", summary }, transaction);
    if (role) await log(`made ${user.email} ${role === "admin" ? "an admin" : "a member"}`);
    if (disabled !== undefined) await log(`${disabled ? "disabled" : "enabled"} ${user.email}`);
    return user;
  });
}

/**
 * Sets a password and ends the user's sessions. An account for which nobody has vouched may be a stranger's, so it also
 * loses its tokens and its GitHub sign-in, and then this returns true.
 */
export async function resetPassword(address: string, password: string): Promise<boolean> {
  const user = await catalog().user.findUnique({ where: { email: address.toLowerCase() } });
  if (!user) throw new Refusal("not-found", `There is no user ${address}. \`memboard token ${address}\` creates one.`);
  const { config, hash } = (await auth().$context).password;
  const { minPasswordLength: least, maxPasswordLength: most } = config;
  if (password.length < least || password.length > most)
    throw new Refusal("invalid", `A password has ${least} to ${most} characters.`);
  const { id: userId, email, emailVerified } = user;
  const account = { id: newId(), userId, accountId: userId, providerId: "credential", password: await hash(password) };
  await catalog().$transaction(async (transaction) => {
    await transaction.account.deleteMany({ where: { userId, providerId: emailVerified ? "credential" : undefined } });
    await transaction.account.create({ data: account });
    await transaction.session.deleteMany({ where: { userId } });
    if (!emailVerified) await transaction.apikey.deleteMany({ where: { referenceId: userId } });
    await transaction.user.update({ where: { id: userId }, data: { emailVerified: true } });
    await recordEvent(COMMAND_LINE, { kind: "user", summary: `set the password of ${email}` }, transaction);
  });
  return !emailVerified;
}
