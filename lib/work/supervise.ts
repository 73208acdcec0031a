import { type ChildProcess, fork } from "node:child_process";
import { join } from "node:path";
import { packageRoot } from "@/lib/store/migrate";
import { onWorkAnnounced } from "@/lib/store/queue";

const RESTART_MS = 500;

/** Keeps a forked worker running, so that scoring never blocks a page and a crash never takes the site down. */
export function superviseWorker(): { stop(): void } {
  let child: ChildProcess;
  let stopped = false;
  const start = (): void => {
    if (stopped) return;
    child = fork(join(packageRoot(), "dist/worker.mjs"));
    child.on("error", console.error);
    child.on("exit", () => setTimeout(start, RESTART_MS).unref());
  };
  start();
  const stopListening = onWorkAnnounced(() => child.connected && child.send("work", () => {}));
  return {
    stop() {
      stopped = true;
      stopListening();
      child.kill();
    },
  };
}
