import { requireMember, type Viewer } from "@/lib/auth/access";
import { withoutCredentials } from "@/lib/pipeline/credentials";
import { catalog } from "@/lib/store/catalog";
import { acceptUpload, type NewUpload } from "@/lib/store/uploads";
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
