import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "@/lib/core/bundle";
import { membersOf } from "@/lib/local/files/archive";
import { isDiskFull } from "@/lib/local/files/disk-full";
import { announceWork } from "@/lib/site/store/announce";
import type { BlobName } from "@/lib/site/store/blob-store";
import { markLoose, putBlob } from "@/lib/site/store/blobs";
import { catalog } from "@/lib/site/store/catalog";
import { replaceCatalogWith, withCopy } from "@/lib/site/store/catalog-copy";
import { discardUnowned } from "@/lib/site/store/loose-blobs";
import { migrateFile } from "@/lib/site/store/migrate";
import { withScratch } from "@/lib/site/store/scratch";
import { storedFilesIn } from "@/lib/site/store/stored-files";
import { CATALOG, HASHES } from "./backup";
import { refuseToLose } from "./restore-losses";

const MEMBER = /^(catalog\.db|sha256\.json|(originals|keys|packs)\/\w+)$/;

const unpacked = (scratch: string, name: string): string => join(scratch, name.replace("/", "-"));

/** Returns its members' hashes by their names, once every one has been found to match its hash. */
async function unpack(file: string, scratch: string): Promise<Record<string, string>> {
  const hashes: Record<string, string> = {};
  for await (const { name, bytes } of (await membersOf(file)) ?? []) {
    if (!name || !MEMBER.test(name)) throw new Error("It holds other files.");
    const hash = createHash("sha256");
    async function* hashed(): AsyncGenerator<Uint8Array> {
      for await (const chunk of bytes) {
        hash.update(chunk);
        yield chunk;
      }
    }
    await pipeline(hashed(), createWriteStream(unpacked(scratch, name)));
    if (name !== HASHES) hashes[name] = hash.digest("hex");
  }
  if (!isDeepStrictEqual(hashes, JSON.parse(await readFile(join(scratch, HASHES), "utf8"))))
    throw new Error("Its hashes differ.");
  return hashes;
}

async function presentBlobs(): Promise<BlobName[]> {
  const select = { id: true };
  const scorings = await catalog().scoring.findMany({ select });
  return [
    ...(await catalog().upload.findMany({ select })).map(({ id }): BlobName => ["originals", id]),
    ...(await catalog().keyVersion.findMany({ select })).map(({ id }): BlobName => ["keys", id]),
    ...scorings.map(({ id }): BlobName => ["packs", id]),
    ...scorings.map(({ id }): BlobName => ["indexes", id]),
  ];
}

/** Makes the site what it was at a backup, of this or any earlier version. Until the last step, nothing visible changes. */
export function restore(file: string, { replace = false } = {}): Promise<{ runs: number }> {
  return withScratch(async (scratch) => {
    const hashes = await unpack(file, scratch).catch((cause: unknown) => {
      if (isDiskFull(cause))
        throw new InputError({ file }, "the data folder has no room for this.", "Free some space.");
      const remedy = "Nothing was changed. Name a file as `memboard backup` wrote it, uncompressed.";
      throw new InputError({ file }, "this is no whole backup: it is missing, cut short or damaged.", remedy, {
        cause,
      });
    });
    const copy = join(scratch, CATALOG);
    await migrateFile(copy);
    await withCopy(copy, (db) =>
      db.exec(`UPDATE Run SET status = 'queued' WHERE status = 'scoring'; DELETE FROM IndexJob;
        INSERT INTO IndexJob (scoringId, queuedAt) SELECT id, createdAt FROM Scoring WHERE packId IS NULL`),
    );
    // A file that was already damaged when it was backed up must not replace a good one.
    for (const { blob, name, sha256 } of await storedFilesIn(copy))
      if (hashes[name] && hashes[name] === (sha256 ?? hashes[name])) await putBlob(...blob, unpacked(scratch, name));

    const before = await presentBlobs();
    await catalog().$transaction((transaction) => markLoose(before, transaction));
    if (!replace) await refuseToLose(copy);
    await replaceCatalogWith(copy);
    announceWork();
    await discardUnowned(before);
    return { runs: await catalog().run.count() };
  });
}
