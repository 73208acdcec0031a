import { fork } from "node:child_process";
import { once } from "node:events";
import { Agent, request as ask, type IncomingMessage, type ServerResponse } from "node:http";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { log, logFault } from "@/lib/site/store/log";
import { packageRoot } from "@/lib/site/store/package-root";
import { FromRenderer, PASS_HEADER, type ToRenderer } from "./renderer-protocol";

type Address = { port: number; pass: string };

/** It names no session, but has the code that reads one loaded. */
const REHEARSAL_COOKIE = "better-auth.session_token=none";

/** A further process that renders pages, as the server sees it. */
export class Renderer {
  open = 0;
  inTurn = 0;
  usedAt = Date.now();
  /** Resolves once it has exited. */
  readonly ended: Promise<void>;
  private address?: Address;
  private isStopping = false;
  private readonly agent = new Agent({ keepAlive: true });
  private readonly child = fork(join(packageRoot(), "dist/renderer.mjs"));

  /** It is ready once it has answered `rehearsed`, addresses that readers are asking for. */
  constructor(rehearsed: readonly string[]) {
    this.child.on("error", logFault("a renderer")).on("message", (message) => {
      const told = FromRenderer.parse(message);
      if ("port" in told) this.rehearse(told, rehearsed).catch(() => this.stop());
    });
    this.ended = new Promise((exited) => {
      if (!this.child.pid) exited();
      this.child.on("exit", (code, signal) => {
        this.address = undefined;
        // A terminal or a service manager signals the whole group, so a renderer may stop before its server does.
        const isExpected = this.isStopping || signal === "SIGINT" || signal === "SIGTERM";
        if (!isExpected) log("warn", "renderer ended", { code, signal });
        exited();
      });
    });
  }

  get isReady(): boolean {
    return this.address !== undefined;
  }

  /** Passes a request on, and its reply back. If the renderer dies before it answers, `instead` does. */
  answer(request: IncomingMessage, response: ServerResponse, instead: () => void): void {
    const { port, pass = "" } = this.address ?? {};
    const headers = { ...request.headers, connection: "keep-alive", [PASS_HEADER]: pass };
    const asked = ask({ host: "127.0.0.1", port, agent: this.agent, path: request.url, headers });
    this.usedAt = Date.now();
    let hasFailed = false;
    const fail = (): void => {
      if (hasFailed || response.destroyed) return;
      hasFailed = true;
      // A download that is cut short must not end as if it were whole.
      if (response.headersSent) response.destroy();
      else instead();
    };
    asked.on("error", fail).on("response", (reply) => {
      const { connection: _connection, "transfer-encoding": _chunked, ...kept } = reply.headers;
      const begin = (): unknown => response.headersSent || response.writeHead(reply.statusCode ?? 500, kept);
      // The headers wait for the first bytes, so that until then the reader need not learn of a failure.
      reply.on("error", fail).once("data", begin).once("end", begin).pipe(response);
    });
    response.on("close", () => response.writableFinished || asked.destroy());
    asked.end();
  }

  /** Resolves once it has let go of a pack's files, or has exited. */
  async closePack(id: string): Promise<void> {
    const closed = new Promise<void>((done) => {
      const hear = (message: unknown): void => {
        const told = FromRenderer.parse(message);
        if (!("closedPack" in told) || told.closedPack !== id) return;
        this.child.off("message", hear);
        done();
      };
      this.child.on("message", hear);
    });
    this.child.send({ closePack: id } satisfies ToRenderer, () => {});
    await Promise.race([closed, this.ended]);
  }

  /** The first request for each page loads its code and fills its caches, which no reader should wait for. */
  private async rehearse(address: Address, paths: readonly string[]): Promise<void> {
    const headers = { [PASS_HEADER]: address.pass, cookie: REHEARSAL_COOKIE };
    for (const path of paths) {
      const asked = ask({ host: "127.0.0.1", port: address.port, agent: this.agent, path, headers }).end();
      await finished((await once(asked, "response"))[0].resume());
    }
    this.usedAt = Date.now();
    if (!this.isStopping && this.child.connected) this.address = address;
  }

  stop(): Promise<void> {
    this.isStopping = true;
    this.address = undefined;
    this.child.kill("SIGKILL");
    return this.ended;
  }
}
