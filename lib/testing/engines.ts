import { randomUUID } from "node:crypto";

// `.ci/run` names a PostgreSQL server and an S3 service of its own in these. Without them, tests use the defaults.
const { MEMBOARD_TEST_POSTGRES: postgres, MEMBOARD_TEST_S3: endpoint } = process.env;

export const hasEngines = Boolean(postgres && endpoint);

/** Keeps a test away from any real site whose settings are in the shell. */
export const DEFAULT_ENGINES = { DATABASE_URL: "", S3_BUCKET: "", MEMBOARD_URL: "", MEMBOARD_WORKER: "" };

/** The settings of a new, empty database and bucket. */
export async function newEngines() {
  const name = `test${randomUUID().replaceAll("-", "")}`;
  const [{ default: pg }, { S3 }] = await Promise.all([import("pg"), import("@aws-sdk/client-s3")]);
  const client = new pg.Client(postgres);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
  const credentials = { accessKeyId: "test", secretAccessKey: "test" };
  const s3 = new S3({ endpoint, region: "us-east-1", credentials, forcePathStyle: true, defaultsMode: "standard" });
  await s3.createBucket({ Bucket: name }).finally(() => s3.destroy());
  return {
    DATABASE_URL: new URL(name, postgres).href,
    S3_BUCKET: name,
    S3_ENDPOINT: endpoint,
    S3_ACCESS_KEY_ID: credentials.accessKeyId,
    S3_SECRET_ACCESS_KEY: credentials.secretAccessKey,
  };
}
