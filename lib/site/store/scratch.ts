import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdtemp, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { isDiskFull } from "@/lib/local/files/disk-full";
import { describeBytes, LIMITS } from "@/lib/local/files/limits";
import { noSpace, requireSpace } from "./disk-space";
import { dataFolder } from "./environment";
import { Refusal } from "./refusal";
import { freeSpentBuffers } from "./spent-buffers";

const DAY_MS = 86_400_000;
const CHECK_SPACE_EVERY = 2 ** 22;

/** Lends a folder on the data folder's own disk, from which a finished file can be renamed into place. */
export async function withScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(dataFolder("scratch"), `${process.pid}-`));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    // Another user's process, such as root's backup.
    return String(error).includes("EPERM");
  }
}

/** Removes what processes that were killed left behind. */
export async function sweepScratch(): Promise<void> {
  const scratch = dataFolder("scratch");
  for (const name of await readdir(scratch)) {
    const folder = join(scratch, name);
    // A dead process's id may since have gone to another, as it always does in a container.
    const age = await stat(folder).then(
      ({ mtimeMs }) => Date.now() - mtimeMs,
      () => 0,
    );
    if (age > DAY_MS || !isAlive(Number.parseInt(name, 10))) await rm(folder, { recursive: true, force: true });
  }
}

export type Received = { location: string; bytes: number; sha256: string };
export type Incoming = {
  bytes: AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;
  /** The length that the sender announced. Anything else is a broken transfer. */
  length?: number;
};

const tooLarge = (): Refusal =>
  new Refusal(
    "too-large",
    `An upload may be at most ${describeBytes(LIMITS.uploadBytes)}. Compress it, or send one run at a time.`,
  );

/** Streams bytes to a file in a scratch folder, counting and hashing them on the way. */
export async function receive({ bytes: source, length }: Incoming, location: string): Promise<Received> {
  if ((length ?? 0) > LIMITS.uploadBytes) throw tooLarge();
  await requireSpace(length ?? 0);
  const hash = createHash("sha256");
  let bytes = 0;
  let checkedAt = 0;
  async function* measured(): AsyncGenerator<Uint8Array | string> {
    for await (const chunk of source) {
      bytes += Buffer.byteLength(chunk);
      if (bytes > LIMITS.uploadBytes) throw tooLarge();
      if (bytes - checkedAt > CHECK_SPACE_EVERY) {
        checkedAt = bytes;
        freeSpentBuffers();
        await requireSpace(0);
      }
      hash.update(chunk);
      yield chunk;
    }
  }
  await pipeline(measured(), createWriteStream(location, { highWaterMark: 1 << 22 })).catch((error: unknown) => {
    throw isDiskFull(error) ? noSpace() : error;
  });
  if (length !== undefined && bytes !== length)
    throw new Refusal("invalid", `Only ${bytes} of ${length} bytes arrived. Send the file again.`);
  if (bytes === 0)
    throw new Refusal("invalid", "The upload is empty. Check that the file was written in full, and send it again.");
  return { location, bytes, sha256: hash.digest("hex") };
}
