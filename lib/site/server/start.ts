import { firstAdminLink } from "@/lib/site/auth/invitations";
import { authSecret, shareAuthSecret } from "@/lib/site/auth/secret";
import { seedSandbox } from "@/lib/site/commands/seed";
import { dataFolder, environment, siteUrl } from "@/lib/site/store/environment";
import { logFault } from "@/lib/site/store/log";
import { migrate } from "@/lib/site/store/migrate";
import { requeueOutdated } from "@/lib/site/store/queue";
import { sweepScratch } from "@/lib/site/store/scratch";
import { superviseWorker } from "@/lib/site/worker/supervise";
import { tuneEngineForPages } from "./tune-engine";

/** A stop waits no longer than this for a catalog that does not answer. */
const STOP_MS = 5000;

function onStop(stop: () => Promise<unknown>): void {
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.on(signal, () => {
      setTimeout(() => process.exit(), STOP_MS);
      stop().finally(() => process.exit());
    });
  }
}

/** Readies the catalog and the blobs, so that a wrong setting stops the start and not the first upload. */
async function openStores(): Promise<void> {
  await sweepScratch();
  await migrate();
  if (environment().S3_BUCKET) await (await import("@/lib/site/store/engines/s3-blobs")).requireBucket();
}

function dataPlaces(): string {
  const { DATABASE_URL, S3_BUCKET } = environment();
  const places = [DATABASE_URL && "PostgreSQL", S3_BUCKET && `the bucket ${S3_BUCKET}`, dataFolder()];
  return new Intl.ListFormat("en-GB").format(places.flatMap((place) => place ?? []));
}

/** Migrates, serves and starts the worker, and keeps going until a signal comes. */
export async function startSite(): Promise<void> {
  tuneEngineForPages();
  const { DATABASE_URL, MEMBOARD_WEB_PROCESSES, MEMBOARD_WORKER } = environment();
  await openStores();
  if (DATABASE_URL) await shareAuthSecret();
  else authSecret();
  const site = await (await import("./serve")).serveSite(MEMBOARD_WEB_PROCESSES);
  const worker = MEMBOARD_WORKER === "on" ? await superviseWorker() : undefined;
  onStop(() => Promise.all([site.close(), worker?.stop()]));
  // A full disk must not keep the site from starting.
  const link = await firstAdminLink().catch(logFault("inviting the first admin"));
  const welcome = link ? `\n\nTo become its first admin, open this link. It works once.\n\n  ${link}\n` : "";
  console.log(`Memboard is at ${siteUrl()}, and keeps its data in ${dataPlaces()}${welcome}`);
  requeueOutdated().catch(logFault("queuing older scorings"));
  seedSandbox().catch(logFault("seeding the sandbox"));
}

/** Works on the queue without serving, until a signal comes. */
export async function startWorker(): Promise<void> {
  await openStores();
  onStop((await superviseWorker()).stop);
  console.log(`Memboard's worker is taking runs from ${dataPlaces()}`);
}
