import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { isDiskFull } from "@/lib/local/files/disk-full";
import { describeBytes, LIMITS } from "@/lib/local/files/limits";
import { noSpace, requireSpace } from "./disk-space";
import { Refusal } from "./refusal";
import { freeSpentBuffers } from "./spent-buffers";

const CHECK_SPACE_EVERY = 2 ** 22;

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
