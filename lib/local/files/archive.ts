import { createReadStream } from "node:fs";
import { pipeline, type Readable, Writable } from "node:stream";
import { crc32, createGunzip } from "node:zlib";
import { fileTypeFromFile } from "file-type";
import type { Entry } from "yauzl";
import { InputError } from "@/lib/core/bundle";

/** A regular file in an archive. A gzip's only member has no name. Each must be read before the next is asked for. */
export type Member = {
  name: string | null;
  bytes: AsyncIterable<Uint8Array>;
  /** How many entries come after it, where the archive says so at its start. */
  following?: number;
};

/** Each loads its library only when it is used, since most commands meet no archive. */
const readers: Partial<Record<string, (location: string) => AsyncGenerator<Member>>> = {
  zip: zipMembers,
  tar: tarMembers,
  gz: gzipMember,
  "tar.gz": gzipMember,
};

const kindOf = async (location: string): Promise<string> =>
  (await fileTypeFromFile(location).catch(() => undefined))?.ext ?? "";

/** The members of a file, or null if its content is no archive. */
export async function membersOf(location: string): Promise<AsyncGenerator<Member> | null> {
  return readers[await kindOf(location)]?.(location) ?? null;
}

/** Says what to do with a file that people do send, and that holds its results in a wrapping we do not open. */
export async function refuseClosed(name: string, location: string): Promise<void> {
  const kind = await kindOf(location);
  const isArchive = ["7z", "rar", "xz", "bz2", "zst"].includes(kind);
  if (!isArchive && !["xlsx", "ods"].includes(kind)) return;
  const remedy = isArchive ? "Pack it as zip or tar.gz." : "Save the sheet as CSV.";
  throw new InputError({ file: name }, `Memboard does not open ${kind} files.`, remedy);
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
  const { createTarDecoder } = await import("modern-tar");
  // Without `strict`, an archive that is cut short would pass for a whole one.
  const { readable, writable } = createTarDecoder({ strict: true });
  through(location, Writable.fromWeb(writable));
  for await (const { header, body } of readable) {
    if (header.type === "file") yield { name: header.name, bytes: body };
    else await body.cancel();
  }
}

const ZSTANDARD = 93;

async function* zipMembers(location: string): AsyncGenerator<Member> {
  const { default: yauzl } = await import("yauzl");
  const zip = await yauzl.openPromise(location);
  let following = zip.entryCount;
  for await (const entry of zip.eachEntry()) {
    following--;
    if (entry.fileName.endsWith("/")) continue;
    const bytes =
      entry.compressionMethod === ZSTANDARD
        ? unzstd(await zip.openReadStreamPromise(entry, { decodeFileData: false }))
        : await zip.openReadStreamPromise(entry);
    yield { name: entry.fileName, bytes: checked(bytes, entry), following };
  }
}

/** yauzl leaves the checksum to its caller, and a changed byte in a result is a changed score. */
async function* checked(bytes: AsyncIterable<Uint8Array>, entry: Entry): AsyncGenerator<Uint8Array> {
  let sum = 0;
  for await (const chunk of bytes) {
    sum = crc32(chunk, sum);
    yield chunk;
  }
  if (sum !== entry.crc32) throw new Error(`${entry.fileName} fails its checksum`);
}

/** Four bytes of Zstandard can stand for 128 KB, so a whole chunk at once could fill memory before any limit is seen. */
const ZSTANDARD_SLICE = 2048;

async function* unzstd(compressed: Readable): AsyncGenerator<Uint8Array> {
  const { Decompress } = await import("fzstd");
  const ready: Uint8Array[] = [];
  const decompress = new Decompress((chunk) => ready.push(chunk));
  for await (const chunk of compressed) {
    for (let start = 0; start < chunk.length; start += ZSTANDARD_SLICE) {
      decompress.push(chunk.subarray(start, start + ZSTANDARD_SLICE));
      yield* ready.splice(0);
    }
  }
  decompress.push(new Uint8Array(), true);
  yield* ready;
}
