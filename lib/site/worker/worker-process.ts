import { Worker } from "node:worker_threads";
import { z } from "zod";
import { tuneEngine } from "@/lib/local/pipeline/engine";
import { log } from "@/lib/site/store/log";
import { doNextJob, LANES } from "./worker";

tuneEngine();

const [lane, workerId] = z.tuple([z.enum(["main", "relief", "indexes"]), z.string()]).parse(process.argv.slice(2));

// Without its server it must not linger. A thread notices that even while a run holds this one in an endless loop.
process.on("disconnect", () => process.exit());
const WATCH = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, "SIGKILL"), 1000)`;
new Worker(WATCH, { eval: true }).unref();

// Each message asks for one job, and the reply says whether there was one.
process.on("message", () => {
  doNextJob(LANES[lane], workerId).then(
    (worked) => process.send?.(worked),
    (err: unknown) => {
      log("error", "job broke", { worker: workerId, err });
      process.exit(1);
    },
  );
});
