import { catalog } from "@/lib/store/catalog";
import { Refusal } from "@/lib/store/refusal";
import { VISITOR, type Viewer } from "./access";
import { auth } from "./auth";

async function userIdOf(headers: Headers): Promise<string | undefined> {
  const key = headers.get("authorization")?.match(/^Bearer\s+(\S+)$/i)?.[1];
  if (!key) return headers.has("cookie") ? (await auth().api.getSession({ headers }))?.user.id : undefined;
  const verified = await auth().api.verifyApiKey({ body: { key } });
  if (!verified.key)
    throw new Refusal("signed-out", "This API token is unknown or revoked. Create one on your account page.");
  return verified.key.referenceId;
}

/** Who is asking, by API token or by session cookie. */
export async function viewerOf(headers: Headers): Promise<Viewer> {
  const id = await userIdOf(headers);
  const user = id
    ? await catalog().user.findUnique({ where: { id }, select: { id: true, name: true, role: true } })
    : null;
  return user ? { user } : VISITOR;
}
