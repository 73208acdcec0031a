import { createReadStream, createWriteStream } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { NotFound, S3 } from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import { z } from "zod";
import { InputError } from "@/lib/core/bundle";
import { fromEnvironment } from "@/lib/local/from-environment";
import type { BlobKind, BlobStore } from "../blob-store";
import { withScratch } from "../scratch";
import { cachedFile, keep, touch } from "./blob-cache";
import { erase } from "./folder-blobs";

const settings = fromEnvironment(
  z.object({
    S3_BUCKET: z.string(),
    S3_ENDPOINT: z.url({ protocol: /^https?$/ }),
    S3_REGION: z.string().default("us-east-1"),
    S3_ACCESS_KEY_ID: z.string(),
    S3_SECRET_ACCESS_KEY: z.string(),
  }),
);

// The SDK's notice about Node's release schedule would break up the log's JSON.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

/** Every setting is given, so that the SDK looks nowhere else for credentials or a region. */
const s3 = new S3({
  endpoint: settings.S3_ENDPOINT,
  region: settings.S3_REGION,
  credentials: { accessKeyId: settings.S3_ACCESS_KEY_ID, secretAccessKey: settings.S3_SECRET_ACCESS_KEY },
  defaultsMode: "standard",
  forcePathStyle: true,
  // Many services other than Amazon's refuse its newer checksums.
  requestChecksumCalculation: "WHEN_REQUIRED",
  responseChecksumValidation: "WHEN_REQUIRED",
  requestHandler: { connectionTimeout: 10_000, socketTimeout: 60_000 },
});

const objectOf = (kind: BlobKind, id: string): { Bucket: string; Key: string } => ({
  Bucket: settings.S3_BUCKET,
  Key: `${kind}/${id}`,
});

export async function requireBucket(): Promise<void> {
  await s3.headBucket({ Bucket: settings.S3_BUCKET }).catch((cause: NodeJS.ErrnoException) => {
    const problem = `the bucket "${settings.S3_BUCKET}" could not be opened (${cause.code ?? cause.name}).`;
    throw new InputError({ file: "S3_BUCKET" }, problem, "Create it, and check S3_ENDPOINT and the keys.", { cause });
  });
}

const downloads = new Map<string, Promise<void>>();

function download(kind: BlobKind, id: string): Promise<void> {
  return withScratch(async (scratch) => {
    const { Body } = await s3.getObject(objectOf(kind, id));
    if (!(Body instanceof Readable)) throw new Error(`S3 sent no body for ${kind}/${id}.`);
    await pipeline(Body, createWriteStream(join(scratch, id)));
    await keep(cachedFile(kind, id), join(scratch, id));
  });
}

export const s3Blobs: BlobStore = {
  async put(kind, id, scratchFile) {
    await new Upload({ client: s3, params: { ...objectOf(kind, id), Body: createReadStream(scratchFile) } }).done();
    await keep(cachedFile(kind, id), scratchFile);
  },
  async file(kind, id) {
    const file = cachedFile(kind, id);
    if (await touch(file)) return file;
    if (!downloads.has(file))
      downloads.set(
        file,
        download(kind, id).finally(() => downloads.delete(file)),
      );
    await downloads.get(file);
    return file;
  },
  async freshFile(kind, id) {
    await download(kind, id);
    return cachedFile(kind, id);
  },
  has: (kind, id) =>
    s3.headObject(objectOf(kind, id)).then(
      () => true,
      (error: unknown) => (error instanceof NotFound ? false : Promise.reject(error)),
    ),
  async remove(kind, id) {
    await s3.deleteObject(objectOf(kind, id));
    await erase(cachedFile(kind, id));
  },
};
