import { Worker } from "node:worker_threads";
import { z } from "zod";
import { tuneEngine } from "@/lib/local/pipeline/engine";
import { startThreads } from "@/lib/local/pipeline/job-queue";
import { log } from "@/lib/site/store/log";
import { preloadKey } from "./key-choice";
import { doNextJob, LANES } from "./worker";

tuneEngine();

const [lane, workerId] = z.tuple([z.enum(["main", "relief", "indexes"]), z.string()]).parse(process.argv.slice(2));

// Without its server it must not linger. A thread notices that even while a run holds this one in an endless loop.
process.on("disconnect", () => process.exit());
const WATCH = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, "SIGKILL"), 1000)`;
new Worker(WATCH, { eval: true }).unref();

/** `expected` is the benchmark of a large upload that is still arriving. */
const Request = z.object({ expected: z.string().optional() });

async function answer({ expected }: z.infer<typeof Request>): Promise<boolean> {
  const worked = await doNextJob(LANES[lane], workerId);
  // Whatever goes wrong here, the upload's own job meets again and reports.
  if (!worked && expected) await Promise.allSettled([startThreads(), preloadKey(expected)]);
  return worked;
}

// Each message asks for one job, and the reply says whether there was one.
process.on("message", (request) => {
  answer(Request.parse(request)).then(
    (worked) => process.send?.(worked),
    (err: unknown) => {
      log("error", "job broke", { worker: workerId, err });
      process.exit(1);
    },
  );
});
