import { isAdmin, VISITOR, type Viewer } from "@/lib/site/auth/access";
import { catalog } from "@/lib/site/store/catalog";
import { remembered } from "@/lib/site/store/remembered";

const ownsRuns = remembered(
  async (ownerId: string) => (await catalog().run.findFirst({ where: { ownerId }, select: { id: true } })) !== null,
);

/**
 * A viewer who may open, list and manage the same runs as this one. Most members own none and so see what a visitor
 * does, and what is remembered for one of them then serves them all.
 */
export async function plainestViewer(viewer: Viewer): Promise<Viewer> {
  const { user, shares = [] } = viewer;
  const seesMore = isAdmin(viewer) || shares.length > 0 || (user !== null && (await ownsRuns(user.id)));
  return seesMore ? viewer : VISITOR;
}
