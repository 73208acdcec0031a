import { withoutCredentials } from "@/lib/local/pipeline/credentials";
import { requireMember, type Viewer } from "@/lib/site/auth/access";
import { catalog } from "@/lib/site/store/catalog";
import { acceptUpload, type NewUpload } from "@/lib/site/store/uploads";
import { changeRun } from "./change-run";
import { requireQuota } from "./quota";

/** Takes an upload as the viewer's own. Sending a withdrawn run again, to be published, restores it. */
export async function submitRun(viewer: Viewer, upload: Omit<NewUpload, "ownerId">): Promise<string> {
  const ownerId = requireMember(viewer).id;
  await requireQuota(ownerId, upload.declared);
  const id = await acceptUpload({ ...upload, ownerId, declared: withoutCredentials(upload.declared) });
  if (!upload.publish) return id;
  const where = { upload: { runs: { some: { id } } }, withdrawnAt: { not: null } };
  for (const run of await catalog().run.findMany({ where })) await changeRun(viewer, run.id, { published: true });
  return id;
}
