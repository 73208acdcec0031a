import type { IncomingMessage, RequestListener } from "node:http";
import { performance } from "node:perf_hooks";
import { pathOf } from "./page-headers";
import { Renderer } from "./renderer";

const REVIEW_MS = 500;
/** A crowd is this many requests at once for each process, while the server works for this share of its time. */
const CROWD = { requests: 4, busyShare: 0.8 };
/** A renderer holds about 200 MB, which it gives back when it has had no request for this long. */
const IDLE_MS = 60_000;
/** After a renderer has ended, so that one that cannot start is not tried without a pause. */
const RESTART_MS = 5000;

/** Signing in counts its tries in the server's memory. Built scripts and the health check are no work. */
const SERVERS_OWN = /^\/(api\/auth\/|_next\/static\/|api\/v1\/health$)/;

/** Only reading is shared out. So uploads, limits, the worker's wake-up and the catalog's writes stay in one process. */
function isReading(request: IncomingMessage): boolean {
  const { method, headers } = request;
  const hasBody = "content-length" in headers || "transfer-encoding" in headers;
  return method === "GET" && !hasBody && !SERVERS_OWN.test(pathOf(request));
}

/**
 * Shares pages out between this process and up to `most` renderers, which are started when a crowd comes and stopped
 * when it has gone. Each request goes to the process with the fewest open. `node:cluster` shares out connections
 * instead, so a crowd that is already connected would never reach a new process.
 */
export class Renderers {
  private readonly all = new Set<Renderer>();
  private readonly own = { open: 0 };
  private mostOpen = 0;
  private endedAt = 0;
  private load = performance.eventLoopUtilization();
  private readonly reviews = setInterval(() => this.review(), REVIEW_MS).unref();

  constructor(private readonly most: number) {}

  sharing(site: RequestListener): RequestListener {
    return (request, response) => {
      if (response.destroyed) return;
      if (!isReading(request)) return site(request, response);
      let chosen: Renderer | { open: number } = this.own;
      for (const renderer of this.all) if (renderer.isReady && renderer.open < chosen.open) chosen = renderer;
      this.mostOpen = Math.max(this.mostOpen, ++chosen.open);
      response.on("close", () => chosen.open--);
      if (chosen instanceof Renderer) chosen.answer(request, response, () => site(request, response));
      else site(request, response);
    };
  }

  async closePack(id: string): Promise<void> {
    await Promise.all(Array.from(this.all, (renderer) => renderer.closePack(id)));
  }

  async stop(): Promise<void> {
    clearInterval(this.reviews);
    await Promise.all(Array.from(this.all, (renderer) => renderer.stop()));
  }

  private review(): void {
    const load = performance.eventLoopUtilization();
    const { utilization } = performance.eventLoopUtilization(load, this.load);
    const isCrowded = this.mostOpen >= CROWD.requests && utilization >= CROWD.busyShare;
    [this.load, this.mostOpen] = [load, 0];
    for (const renderer of this.all)
      if (renderer.open === 0 && Date.now() - renderer.usedAt > IDLE_MS) void renderer.stop();
    const hasRoom = this.all.size < this.most && [...this.all].every(({ isReady }) => isReady);
    if (isCrowded && hasRoom && Date.now() - this.endedAt > RESTART_MS) this.start();
  }

  private start(): void {
    const renderer = new Renderer();
    this.all.add(renderer);
    void renderer.ended.then(() => {
      this.all.delete(renderer);
      this.endedAt = Date.now();
    });
  }
}
