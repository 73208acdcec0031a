import { type Apikey, catalog } from "@/lib/site/store/catalog";
import { Refusal } from "@/lib/site/store/refusal";
import { auth } from "./auth";

export type Token = Pick<Apikey, "id" | "name" | "start" | "createdAt" | "lastRequest">;

/** A new API token. Only its hash is kept, so it can be shown this once. */
export async function createToken(userId: string, name: string): Promise<string> {
  return (await auth().api.createApiKey({ body: { userId, name } })).key;
}

export function tokensOf(userId: string): Promise<Token[]> {
  return catalog().apikey.findMany({
    where: { referenceId: userId },
    select: { id: true, name: true, start: true, createdAt: true, lastRequest: true },
    orderBy: { createdAt: "desc" },
  });
}

export async function revokeToken(userId: string, id: string): Promise<void> {
  const { count } = await catalog().apikey.deleteMany({ where: { id, referenceId: userId } });
  if (!count) throw new Refusal("not-found", "There is no such token of yours.");
}
