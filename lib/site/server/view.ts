import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { namerOf, StoredParameters } from "@/lib/core/parameters";
import { type LocalWork, withLocalRuns } from "@/lib/local/pipeline";
import { bodyAt } from "@/lib/site/api/body";
import { authSecret } from "@/lib/site/auth/secret";
import { saveBenchmark } from "@/lib/site/store/benchmarks";
import { catalog, closeCatalog } from "@/lib/site/store/catalog";
import { siteUrl } from "@/lib/site/store/environment";
import { migrate } from "@/lib/site/store/migrate";
import { closeAllPacks } from "@/lib/site/store/packs";
import { takeJob } from "@/lib/site/store/queue";
import { commitScorings } from "@/lib/site/store/scorings";
import { acceptUpload } from "@/lib/site/store/uploads";
import { serveSite } from "./serve";

/** Runs need an owner. This one has no password and no token, so nobody can sign in and nothing can be changed. */
const OWNER = { id: "local", name: "this machine", email: "local@memboard.invalid" };

/** Windows deletes no file that SQLite has open. */
function closeAndExit(): void {
  closeAllPacks();
  void closeCatalog().finally(() => process.exit());
}

/** Points the process at a folder that goes when it does, and away from any real site that the environment names. */
function isolate(): void {
  const folder = mkdtempSync(join(tmpdir(), "memboard-view-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, closeAndExit);
  const own = Object.keys(process.env).filter((name) => name.startsWith("MEMBOARD_"));
  // Emptied and not deleted, or Next would fill them in again from a .env file.
  for (const name of [...own, "MEMBOARD_URL", "DATABASE_URL", "S3_BUCKET"]) process.env[name] = "";
  const PORT = process.env.PORT || "0";
  Object.assign(process.env, {
    HOST: "127.0.0.1",
    PORT,
    MEMBOARD_DATA: join(folder, "data"),
    TMPDIR: folder,
    TEMP: folder,
  });
}

/** Scored as `memboard score` does it, so a key also grades a run of no known benchmark. */
async function addRuns(work: LocalWork): Promise<void> {
  for (const benchmark of work.benchmarks ?? []) {
    if (!(await catalog().siteBenchmark.count({ where: { id: benchmark.id } }))) await saveBenchmark(benchmark);
  }
  await withLocalRuns(work, async (runs) => {
    const { filename, stream } = await bodyAt(work.path);
    const declared = work.declared ?? {};
    await acceptUpload({ ownerId: OWNER.id, filename, body: { bytes: stream }, declared, publish: true });
    // The same files, named twice, make no second job.
    const job = await takeJob();
    const finished = runs.map((run) => ({ ...run, keys: new Map() }));
    if (job) await commitScorings(job, finished);
  });
}

/** Serves the site on this machine only, with just these runs, until a signal comes. */
export async function viewLocally(works: readonly LocalWork[]): Promise<{ system: string; url: string }[]> {
  isolate();
  await migrate();
  authSecret();
  await catalog().user.create({ data: OWNER });
  for (const work of works) await addRuns(work);
  await serveSite(1);
  const runs = await catalog().run.findMany({ include: { current: true }, orderBy: { createdAt: "asc" } });
  const named = runs.map(({ id, current }) => ({
    id,
    system: current?.system ?? id,
    parameters: StoredParameters.parse(current?.parameters),
  }));
  const nameOf = namerOf(named);
  return named.map((run) => ({ system: nameOf(run), url: `${siteUrl()}/runs/${run.id}` }));
}
