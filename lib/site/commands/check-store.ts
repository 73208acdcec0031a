import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "@/lib/core/bundle";
import { membersOf } from "@/lib/local/files/archive";
import { freshBlobFile, putBlob } from "@/lib/site/store/blobs";
import { catalog, catalogFile } from "@/lib/site/store/catalog";
import { copyCatalogTo } from "@/lib/site/store/catalog-copy";
import { retryAfterRepair, sha256Of } from "@/lib/site/store/intact-blobs";
import { isOwned } from "@/lib/site/store/loose-blobs";
import { withScratch } from "@/lib/site/store/scratch";
import { type StoredFile, storedFilesIn } from "@/lib/site/store/stored-files";
import { buildIndex, intactPack, isSoundDatabase, mendPack } from "@/lib/site/worker/mend-pack";

/** A file that was lost or damaged. `outcome` says how it was mended, or else what would mend it. */
type Fault = { name: string; isMended: boolean; outcome: string };

async function isIntact({ blob, sha256 }: StoredFile): Promise<boolean> {
  if (!sha256) return (await intactPack({ id: blob[1], packSha256: null })) !== null;
  const location = await freshBlobFile(...blob);
  return location !== null && (await sha256Of(location)) === sha256;
}

/** Takes from a backup those of the files that it holds intact, and returns their names. */
async function takeFromBackup(backup: string, files: readonly StoredFile[], scratch: string): Promise<Set<string>> {
  const members = await membersOf(backup);
  if (!members)
    throw new InputError({ file: backup }, "this is no backup.", "Name a file as `memboard backup` wrote it.");
  const taken = new Set<string>();
  const location = join(scratch, "member");
  for await (const { name, bytes } of members) {
    const file = files.find((candidate) => candidate.name === name);
    await pipeline(bytes, createWriteStream(location));
    if (!file || !(file.sha256 ? (await sha256Of(location)) === file.sha256 : isSoundDatabase(location))) continue;
    await putBlob(...file.blob, location);
    taken.add(file.name);
  }
  if (taken.size) await retryAfterRepair({});
  return taken;
}

async function mend({ blob: [kind, id], name }: StoredFile): Promise<Fault> {
  const unmended = (outcome: string): Fault => ({ name, isMended: false, outcome });
  if (kind === "keys") {
    const { benchmark, version, note } = await catalog().keyVersion.findUniqueOrThrow({ where: { id } });
    return unmended(`It is key version ${version} of ${benchmark} (${note}). Add the same key file again.`);
  }
  if (kind === "originals") {
    const { filename } = await catalog().upload.findUniqueOrThrow({ where: { id } });
    const where = { OR: [{ uploadId: id }, { memoryUploadId: id }] };
    const run = await catalog().run.findFirstOrThrow({ where, include: { owner: true } });
    return unmended(`It was uploaded for run ${run.id}. Ask ${run.owner.email} to send ${filename} again.`);
  }
  if (await mendPack(id)) return { name, isMended: true, outcome: "Rebuilt from its original." };
  const { runId, packFault } = await catalog().scoring.findUniqueOrThrow({ where: { id } });
  return unmended(`It holds the tasks of a scoring of run ${runId}. ${packFault}`);
}

/** Null if the index is sound, or is yet to be built. */
async function mendIndex(id: string): Promise<Fault | null> {
  if (!(await catalog().scoring.count({ where: { id, indexJob: null, packFault: null } }))) return null;
  const index = await freshBlobFile("indexes", id);
  const pack = index && isSoundDatabase(index) ? null : await mendPack(id);
  if (!pack) return null;
  await buildIndex(id, pack);
  return { name: `indexes/${id}`, isMended: true, outcome: "Rebuilt from its pack." };
}

/** Verifies the catalog and every file that it names, and mends what can be mended. The site may be running. */
export function checkStore(backup?: string): Promise<{ files: number; faults: Fault[] }> {
  return withScratch(async (scratch) => {
    // Copying the catalog reads every row of it.
    await copyCatalogTo(join(scratch, "catalog.db")).catch((cause: NodeJS.ErrnoException) => {
      if (!cause.code?.startsWith("SQLITE_CORRUPT")) throw cause;
      const remedy = "Stop the site, and restore a backup into an empty data folder.";
      throw new InputError({ file: catalogFile() }, "the catalog is damaged.", remedy, { cause });
    });
    const files = await storedFilesIn(join(scratch, "catalog.db"));
    const faulty: StoredFile[] = [];
    for (const file of files) if (!(await isIntact(file)) && (await isOwned(file.blob))) faulty.push(file);

    const taken = backup && faulty.length ? await takeFromBackup(backup, faulty, scratch) : new Set();
    const faults: (Fault | null)[] = [];
    for (const file of faulty)
      faults.push(
        taken.has(file.name)
          ? { name: file.name, isMended: true, outcome: "Taken from the backup." }
          : await mend(file),
      );
    for (const [kind, id] of files.map(({ blob }) => blob)) if (kind === "packs") faults.push(await mendIndex(id));
    return { files: files.length, faults: faults.flatMap((fault) => fault ?? []) };
  });
}
