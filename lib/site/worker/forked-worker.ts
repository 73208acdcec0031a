import { type ChildProcess, fork } from "node:child_process";
import { constants, getPriority, setPriority } from "node:os";
import { join } from "node:path";
import { environment } from "@/lib/site/store/environment";
import { newId } from "@/lib/site/store/ids";
import { log, logFault } from "@/lib/site/store/log";
import { packageRoot } from "@/lib/site/store/package-root";
import { type Ending, holdsTimedWork, retireWorker } from "@/lib/site/store/workers";
import type { LaneName } from "./worker";

/** On a busy machine, readers come before scoring, and scoring before indexes. */
const NICENESS: Record<LaneName, number> = { main: 8, relief: 8, indexes: 12 };

/** A terminal or a service manager signals the whole group, so a worker may hear of a stop before its server does. */
function endingBy(signal: NodeJS.Signals | null): Ending {
  if (signal === "SIGTERM" || signal === "SIGINT" || signal === "SIGHUP") return { kind: "stopped" };
  if (signal === "SIGABRT") return { kind: "crashed", reason: "its worker ran out of memory" };
  if (signal === "SIGKILL") return { kind: "crashed", reason: "its worker was killed, perhaps for lack of memory" };
  return { kind: "crashed", reason: "its worker broke" };
}

/** One worker process, as its server sees it. */
export class ForkedWorker {
  readonly id = newId();
  /** Resolves once it has exited, and what it held is settled. */
  readonly retired: Promise<void>;
  alive = true;
  private readonly child: ChildProcess;
  private ending?: Ending;
  private reply = (_worked: boolean | null): void => {};

  constructor(lane: LaneName) {
    // glibc would keep a heap of freed memory for each thread that compresses, which adds a quarter to the peak.
    const env = { MALLOC_ARENA_MAX: "1", ...process.env };
    this.child = fork(join(packageRoot(), "dist/worker.mjs"), [lane, this.id], { env });
    this.child.on("error", logFault("a worker")).on("message", (worked) => this.reply(worked === true));
    if (this.child.pid)
      setPriority(this.child.pid, Math.min(getPriority() + NICENESS[lane], constants.priority.PRIORITY_LOW));
    this.retired = new Promise<NodeJS.Signals | null>((exited) => {
      this.child.on("exit", (_code, signal) => exited(signal));
      if (!this.child.pid) exited(null);
    }).then(async (signal) => {
      this.alive = false;
      const ending = this.ending ?? endingBy(signal);
      if (ending.kind !== "stopped") log("warn", "worker ended", { worker: this.id, lane, ...ending });
      // If this cannot be written now, its heartbeat lapses, and the work is freed then.
      await retireWorker(this.id, ending).catch(logFault("retiring a worker"));
      this.reply(null);
    });
  }

  /** Whether there was a job to do, or null if the worker ended first. With none, it readies itself for `expected`. */
  async nextJob(expected?: string): Promise<boolean | null> {
    if (!this.alive) return null;
    const minutes = environment().MEMBOARD_RUN_MINUTES;
    const overrun = async (): Promise<void> => {
      if (await holdsTimedWork(this.id)) await this.end({ kind: "overran", minutes });
    };
    const limit = setTimeout(() => overrun().catch(logFault("ending a worker")), minutes * 60_000);
    return new Promise<boolean | null>((reply) => {
      this.reply = reply;
      this.child.send({ expected }, () => {});
    }).finally(() => clearTimeout(limit));
  }

  end(ending: Ending = { kind: "stopped" }): Promise<void> {
    this.ending ??= ending;
    this.child.kill("SIGKILL");
    return this.retired;
  }
}
