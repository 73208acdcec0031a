import { join } from "node:path";
import { writeSandbox } from "@/lib/local/sandbox";
import { MODEL_RUNS, SWEPT_POLICY } from "@/lib/local/sandbox/showcases";
import { bodyAt } from "@/lib/site/api/body";
import { catalog } from "@/lib/site/store/catalog";
import { keyVersions } from "@/lib/site/store/keys";
import { packageRoot } from "@/lib/site/store/package-root";
import { SANDBOX_OWNER } from "@/lib/site/store/sandbox-owner";
import { SANDBOX } from "@/lib/site/store/sandbox-runs";
import { withScratch } from "@/lib/site/store/scratch";
import { acceptUpload } from "@/lib/site/store/uploads";
import { addKeyFile } from "./add-key";

/** Tells the key that was made here from one that an admin added. */
const KEY_NOTE = "Generated at the first start";

async function publish(location: string): Promise<string> {
  const { filename, stream } = await bodyAt(location);
  return acceptUpload({ ownerId: SANDBOX_OWNER.id, filename, body: { bytes: stream }, declared: {}, publish: true });
}

/**
 * Gives a new site the sandbox's key, its reference runs, a real model's runs and the sweep, as ordinary uploads.
 * The same seed gives the same bytes, so if a start is cut short, the next one adds only what is missing.
 */
export async function uploadSandbox(): Promise<void> {
  const firstKey = (await keyVersions(SANDBOX)).at(-1);
  // Reference runs would not fit a sandbox key that an admin added before the first start.
  if (firstKey && firstKey.note !== KEY_NOTE) return;

  const startedAt = Date.now();
  await withScratch(async (scratch) => {
    const out = join(scratch, SANDBOX);
    const { runs } = await writeSandbox({ out });
    await addKeyFile(SANDBOX, { location: out, name: KEY_NOTE, scratch });
    await catalog().user.upsert({
      where: { id: SANDBOX_OWNER.id },
      create: SANDBOX_OWNER,
      update: { email: SANDBOX_OWNER.email },
    });
    let supersededById: string | undefined;
    for (const { id: policy, folder, baseline } of runs) {
      const id = await publish(folder);
      if (baseline) await catalog().run.update({ where: { id }, data: { isReference: true } });
      if (policy === SWEPT_POLICY) supersededById = id;
    }
    for (const archive of Object.values(MODEL_RUNS)) await publish(join(packageRoot(), archive));
    // The sweep's runs are superseded by the reference run of their policy, which keeps them off the boards. They are
    // queued last, so that the boards fill first, and dated earliest, so that they do not head the list of runs.
    const sweep = await writeSandbox({ out: join(scratch, "sweep"), sweep: true });
    for (const [position, { folder }] of sweep.runs.entries()) {
      const data = { supersededById, createdAt: new Date(startedAt + position) };
      await catalog().run.update({ where: { id: await publish(folder) }, data });
    }
  });
}
