import { catalog, type User } from "@/lib/store/catalog";
import { newId } from "@/lib/store/ids";
import { auth } from "./auth";

/** The user with this address, created without a password if there is none. `admin` can raise a role, never lower it. */
export function ensureUser(address: string, admin: boolean): Promise<User> {
  const email = address.toLowerCase();
  const role = admin ? "admin" : undefined;
  const create = { id: newId(), email, name: email.split("@")[0] ?? email, role } as const;
  return catalog().user.upsert({ where: { email }, create, update: { role } });
}

/** A new API token. Only its hash is kept, so it can be shown this once. */
export async function createToken(userId: string, name: string): Promise<string> {
  return (await auth().api.createApiKey({ body: { userId, name } })).key;
}
