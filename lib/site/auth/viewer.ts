import { LRUCache } from "lru-cache";
import { catalog } from "@/lib/site/store/catalog";
import { Refusal } from "@/lib/site/store/refusal";
import { remembered } from "@/lib/site/store/remembered";
import type { Member, Viewer } from "./access";
import type { auth } from "./auth";
import { sharesOf } from "./shares";

export const bearerOf = (headers: Headers): string | undefined =>
  headers.get("authorization")?.match(/^Bearer\s+(\S+)$/i)?.[1];

/** better-auth is large, and a start and its first visitor need not wait for it to load. */
const authApi = async (): Promise<ReturnType<typeof auth>["api"]> => (await import("./auth")).auth().api;

const MEMBER = { id: true, name: true, role: true } as const;

const memberWithId = (id: string): Promise<Member | null> =>
  catalog().user.findFirst({ where: { id, disabledAt: null }, select: MEMBER });

async function holderOf(key: string): Promise<Member> {
  const verified = await (await authApi()).verifyApiKey({ body: { key } });
  if (!verified.key)
    throw new Refusal("signed-out", "This API token is unknown or revoked. Create one on your account page.");
  const user = await memberWithId(verified.key.referenceId);
  if (!user) throw new Refusal("signed-out", "An admin has disabled this token's account.");
  return user;
}

/** Checking a cookie's signature would take a fifth of a page's time, and the session that it names never changes. */
const sessionIds = new LRUCache<string, string>({
  maxSize: 2 ** 22,
  sizeCalculation: (id, cookie) => id.length + cookie.length,
  ignoreFetchAbort: true,
  fetchMethod: async (cookie) => (await (await authApi()).getSession({ headers: new Headers({ cookie }) }))?.session.id,
});

const sessionOf = remembered(async (cookie: string) => {
  const id = await sessionIds.fetch(cookie);
  if (id === undefined) return null;
  const select = { expiresAt: true, user: { select: MEMBER } } as const;
  return catalog().session.findFirst({ where: { id, user: { disabledAt: null } }, select });
});

/** Who is asking, by API token or by session cookie. */
export async function viewerOf(headers: Headers): Promise<Viewer> {
  const key = bearerOf(headers);
  if (key) return { user: await holderOf(key), byToken: true };
  const cookie = headers.get("cookie");
  // Other programs on the same host leave cookies too, which are no reason to load better-auth.
  const session = cookie?.includes("session_token") ? await sessionOf(cookie) : null;
  return { user: session && session.expiresAt.getTime() > Date.now() ? session.user : null, shares: sharesOf(headers) };
}
