import type { Member } from "@/lib/site/auth/access";
import { catalog } from "@/lib/site/store/catalog";
import { recordEvent } from "@/lib/site/store/events";
import { Refusal } from "@/lib/site/store/refusal";
import { ownStorageCap, siteStorageCap } from "@/lib/site/store/storage";

export { StorageCap } from "@/lib/site/store/storage";

/** Sets the site's cap or one user's, in GB. With no figure, that user has the site's again. Nothing is ever deleted. */
export async function setStorageCap(admin: Member, { user, gb }: { user?: string; gb?: number }): Promise<void> {
  if (user === undefined) {
    if (gb === undefined) throw new Refusal("invalid", "Give the cap as a number of GB.");
    await siteStorageCap.set(gb);
    return recordEvent(admin, { kind: "setting", summary: `set each user's storage cap to ${gb} GB` });
  }
  const found = await catalog().user.findUnique({ where: { id: user } });
  if (!found) throw new Refusal("not-found", "There is no such user.");
  await ownStorageCap(user).set(gb);
  const cap = gb === undefined ? "the site's" : `${gb} GB`;
  await recordEvent(admin, { kind: "user", summary: `set the storage cap of ${found.email} to ${cap}` });
}
