import { Declared, InputError, UnclearColumns } from "@/lib/core/bundle";
import { isDiskFull } from "@/lib/local/files/disk-full";
import { DamagedFile } from "@/lib/site/store/intact-blobs";
import { log, logFault } from "@/lib/site/store/log";
import { carryNotes } from "@/lib/site/store/notes";
import { crashJob, failJob, type Job, queueDepth, reportProgress } from "@/lib/site/store/queue";
import { commitScorings } from "@/lib/site/store/scorings";
import { withScratch } from "@/lib/site/store/scratch";
import { checkResubmission } from "./resubmission";
import { scoreOriginal } from "./score-original";

const PROGRESS_MS = 400;

/** Scores one run from its original. It ends ready, failed with a reason, or queued for another try. */
export async function scoreJob(job: Job): Promise<void> {
  const startedAt = Date.now();
  try {
    const scorings = await withScratch((scratch) => scoreAndCommit(job, scratch));
    log("info", "run scored", { run: job.id, scorings, ms: Date.now() - startedAt, queued: await queueDepth() });
  } catch (error) {
    if (error instanceof DamagedFile) {
      log("error", "a stored file is damaged", { run: job.id, err: error });
      return failJob(job, { message: error.message, serverFault: true });
    }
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
  let reportedAt = Date.now();
  const runs = await scoreOriginal(job, {
    declared: Declared.parse(job.declared),
    scratch,
    earlierId: job.currentId,
    onProgress(records) {
      if (Date.now() - reportedAt < PROGRESS_MS) return;
      reportedAt = Date.now();
      reportProgress(job, records).catch(logFault("noting progress"));
    },
  });
  for (const run of runs) await checkResubmission(job, run);
  const scorings = await commitScorings(job, runs);
  // If this fails, the notes still show in their place, and move with the next one that is saved.
  await carryNotes(job.id).catch(logFault("moving notes"));
  return scorings;
}
