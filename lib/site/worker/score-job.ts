import { join } from "node:path";
import { Declared, InputError, UnclearColumns } from "@/lib/core/bundle";
import { scoreUpload } from "@/lib/local/pipeline";
import { siteBenchmarks } from "@/lib/site/store/benchmarks";
import { blobFile } from "@/lib/site/store/blobs";
import { isDiskFull } from "@/lib/site/store/disk-space";
import { log, logFault } from "@/lib/site/store/log";
import { crashJob, failJob, type Job, queueDepth, reportProgress } from "@/lib/site/store/queue";
import { memoryUploadOf } from "@/lib/site/store/run-memory";
import { commitScorings } from "@/lib/site/store/scorings";
import { withScratch } from "@/lib/site/store/scratch";
import { chooseKey, type SiteKey } from "./key-choice";
import { checkResubmission } from "./resubmission";

const PROGRESS_MS = 400;

/** Scores one run from its original. It ends ready, failed with a reason, or queued for another try. */
export async function scoreJob(job: Job): Promise<void> {
  const startedAt = Date.now();
  try {
    const scorings = await withScratch((scratch) => scoreAndCommit(job, scratch));
    log("info", "run scored", { run: job.id, scorings, ms: Date.now() - startedAt, queued: await queueDepth() });
  } catch (error) {
    if (error instanceof InputError && !isDiskFull(error.cause)) {
      const { file, line } = error.place;
      log("info", "run unreadable", { run: job.id });
      return failJob(job, {
        message: error.message,
        file,
        line,
        preview: error instanceof UnclearColumns ? error.preview : undefined,
      });
    }
    log("error", "scoring broke", { run: job.id, err: error });
    await crashJob(job, isDiskFull(error) ? "its disk is full" : "it met a fault of its own");
  }
}

async function scoreAndCommit(job: Job, scratch: string): Promise<string[]> {
  const keys = new Map<string | null, SiteKey>();
  let reportedAt = Date.now();
  const memory = await memoryUploadOf(job);
  const runs = await scoreUpload({
    memory: memory ? { location: await blobFile("originals", memory.id), name: memory.filename, scratch } : undefined,
    source: { location: await blobFile("originals", job.uploadId), name: job.upload.filename, scratch },
    declared: Declared.parse(job.declared),
    part: job.part ?? undefined,
    benchmarks: await siteBenchmarks(),
    async keyFor(benchmark) {
      if (!benchmark) return { key: null };
      const chosen = await chooseKey(benchmark.id, job.id);
      keys.set(benchmark.id, chosen);
      return chosen;
    },
    packFor: (position) => join(scratch, `${position}.pack`),
    onProgress(records) {
      if (Date.now() - reportedAt < PROGRESS_MS) return;
      reportedAt = Date.now();
      reportProgress(job, records).catch(logFault("noting progress"));
    },
  });
  for (const run of runs) await checkResubmission(job, run);
  return commitScorings(
    job,
    runs.map((run) => ({ ...run, keys: keys.get(run.report.benchmark)?.versions ?? new Map() })),
  );
}
