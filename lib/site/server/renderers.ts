import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { performance } from "node:perf_hooks";
import { setImmediate as nextLoop } from "node:timers/promises";
import { pathOf } from "./page-headers";
import { Renderer } from "./renderer";

const REVIEW_MS = 500;
/** A process works on this many requests at once. With more, all of them would finish late, and none sooner. */
const AT_ONCE = 4;
/** A request that takes longer, such as a download, no longer keeps others waiting. */
const TURN_MS = 250;
/** Requests that wait while the server works for less than this share of its time are not waiting for a core. */
const BUSY_SHARE = 0.8;
/** A renderer holds hundreds of megabytes, which it gives back when it has had no request for this long. */
const IDLE_MS = 60_000;
/** After a renderer has ended, so that one that cannot start is not tried without a pause. */
const RESTART_MS = 5000;
/** A new renderer rehearses this many of the latest requests. */
const REHEARSED = 20;

/** Signing in counts its tries in the server's memory. Built scripts and the health check are no work. */
const SERVERS_OWN = /^\/(api\/auth\/|_next\/static\/|api\/v1\/health$)/;

/** Only reading is shared out. So uploads, limits, the worker's wake-up and the catalog's writes stay in one process. */
function isReading(request: IncomingMessage): boolean {
  const { method, headers } = request;
  const hasBody = "content-length" in headers || "transfer-encoding" in headers;
  return method === "GET" && !hasBody && !SERVERS_OWN.test(pathOf(request));
}

/** `open` counts the requests that a process has not finished, and `inTurn` those of them that keep others waiting. */
type Load = { open: number; inTurn: number };

/**
 * Shares pages out between this process and up to `most` renderers, which are started when a crowd comes and stopped
 * when it has gone. Requests wait in one line for the next free process. `node:cluster` shares out connections
 * instead, so a crowd that is already connected would never reach a new process.
 */
export class Renderers {
  private readonly all = new Set<Renderer>();
  private readonly own: Load = { open: 0, inTurn: 0 };
  private readonly line: ((chosen: Load) => void)[] = [];
  private latest: string[] = [];
  private connections = 0;
  private isAccepting = false;
  private hasWaited = false;
  private endedAt = 0;
  private busy = performance.eventLoopUtilization();
  private readonly reviews = setInterval(() => this.review(), REVIEW_MS).unref();

  constructor(private readonly most: number) {}

  sharing(site: RequestListener): RequestListener {
    return (request, response) => {
      if (!isReading(request)) return site(request, response);
      this.line.push((chosen) => {
        if (response.destroyed) return;
        this.count(chosen, response);
        if (chosen instanceof Renderer) chosen.answer(request, response, () => site(request, response));
        else site(request, response);
      });
      this.handOut();
    };
  }

  /**
   * Node accepts one connection in each round of its event loop, and pages make the rounds long. So none is begun while
   * connections keep coming, or newcomers would wait for seconds outside the line, where they also start no renderer.
   */
  async noteConnection(): Promise<void> {
    this.connections++;
    if (this.isAccepting) return;
    this.isAccepting = true;
    await nextLoop();
    for (let seen = 0, until = Date.now() + TURN_MS; seen < this.connections && Date.now() < until; await nextLoop())
      seen = this.connections;
    this.isAccepting = false;
    this.handOut();
  }

  async closePack(id: string): Promise<void> {
    await Promise.all(Array.from(this.all, (renderer) => renderer.closePack(id)));
  }

  async stop(): Promise<void> {
    clearInterval(this.reviews);
    await Promise.all(Array.from(this.all, (renderer) => renderer.stop()));
  }

  private handOut(): void {
    if (this.isAccepting) return;
    while (this.line.length > 0) {
      const ready = [this.own, ...[...this.all].filter(({ isReady }) => isReady)];
      const [chosen] = ready.filter(({ inTurn }) => inTurn < AT_ONCE).sort((a, b) => a.open - b.open);
      if (!chosen) break;
      this.line.shift()?.(chosen);
    }
    this.hasWaited ||= this.line.length > 0;
  }

  private count(load: Load, response: ServerResponse): void {
    const { url = "/" } = response.req;
    let isInTurn = true;
    const endTurn = (): void => {
      if (isInTurn) load.inTurn--;
      isInTurn = false;
      clearTimeout(limit);
      this.handOut();
    };
    const limit = setTimeout(endTurn, TURN_MS);
    load.open++;
    load.inTurn++;
    response.on("close", () => {
      load.open--;
      // What outlasts its turn, such as a download, is too much work to rehearse.
      if (isInTurn && response.writableFinished) this.latest = [...this.latest.slice(1 - REHEARSED), url];
      endTurn();
    });
  }

  private review(): void {
    const busy = performance.eventLoopUtilization();
    const { utilization } = performance.eventLoopUtilization(busy, this.busy);
    const isCrowded = this.hasWaited && utilization >= BUSY_SHARE;
    [this.busy, this.hasWaited] = [busy, false];
    for (const renderer of this.all)
      if (renderer.open === 0 && Date.now() - renderer.usedAt > IDLE_MS) void renderer.stop();
    const hasRoom = this.all.size < this.most && [...this.all].every(({ isReady }) => isReady);
    if (isCrowded && hasRoom && Date.now() - this.endedAt > RESTART_MS) this.start();
  }

  private start(): void {
    const renderer = new Renderer(this.latest);
    this.all.add(renderer);
    void renderer.ended.then(() => {
      this.all.delete(renderer);
      this.endedAt = Date.now();
    });
  }
}
