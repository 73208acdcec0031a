import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { fileTypeFromFile } from "file-type";
import { Decompress } from "fzstd";
import { extract } from "tar-stream";
import { openPromise } from "yauzl";

/** A regular file in an archive. A gzip's only member has no name. Each must be read before the next is asked for. */
export type Member = { name: string | null; bytes: AsyncIterable<Uint8Array> };

const readers: Partial<Record<string, (location: string) => AsyncGenerator<Member>>> = {
  zip: zipMembers,
  tar: tarMembers,
  gz: gzipMember,
  "tar.gz": gzipMember,
};

/** The members of a file, or null if its content is no archive. */
export async function membersOf(location: string): Promise<AsyncGenerator<Member> | null> {
  const type = await fileTypeFromFile(location).catch(() => undefined);
  return readers[type?.ext ?? ""]?.(location) ?? null;
}

/** Errors reach the reader through the last stream, so the callback has nothing to do. */
function through<Last extends NodeJS.WritableStream>(location: string, last: Last): Last {
  pipeline(createReadStream(location, { highWaterMark: 1 << 20 }), last, () => {});
  return last;
}

async function* gzipMember(location: string): AsyncGenerator<Member> {
  yield { name: null, bytes: through(location, createGunzip({ chunkSize: 1 << 20 })) };
}

async function* tarMembers(location: string): AsyncGenerator<Member> {
  for await (const entry of through(location, extract())) {
    if (entry.header.type === "file") yield { name: entry.header.name, bytes: Readable.from(entry) };
    else entry.resume();
  }
}

const ZSTANDARD = 93;

async function* zipMembers(location: string): AsyncGenerator<Member> {
  const zip = await openPromise(location);
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName.endsWith("/")) continue;
    const bytes =
      entry.compressionMethod === ZSTANDARD
        ? unzstd(await zip.openReadStreamPromise(entry, { decodeFileData: false }))
        : await zip.openReadStreamPromise(entry);
    yield { name: entry.fileName, bytes };
  }
}

async function* unzstd(compressed: Readable): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const decompress = new Decompress((chunk) => ready.push(chunk));
  for await (const chunk of compressed) {
    decompress.push(chunk);
    yield* ready.splice(0);
  }
  decompress.push(new Uint8Array(), true);
  yield* ready;
}
