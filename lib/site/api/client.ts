import { setTimeout as sleep } from "node:timers/promises";
import { declaredText, InputError } from "@/lib/core/bundle";
import { Comparison } from "@/lib/core/comparison";
import type { Body } from "./body";
import { Accepted, Problem, RunReply } from "./runs";

/** The HTTP API of a site, as the CLI calls it. */
export class Client {
  constructor(
    readonly url: string,
    private readonly token: string,
  ) {}

  upload(body: Body, fields: object, onSent: (bytes: number) => void): Promise<string> {
    return this.send("/runs", body, fields, onSent);
  }

  async addMemory(id: string, body: Body, onSent: (bytes: number) => void): Promise<void> {
    await this.send(`/runs/${id}/memory`, body, {}, onSent);
  }

  private async send(
    path: string,
    { filename, stream }: Body,
    fields: object,
    onSent: (bytes: number) => void,
  ): Promise<string> {
    // A wrong token is better learnt now than after two gigabytes.
    await this.call("/health");
    const given = Object.entries({ ...fields, filename }).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, declaredText(value)]],
    );
    let sent = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        sent += chunk.length;
        onSent(sent);
        controller.enqueue(chunk);
      },
    });
    // Unless redirects are refused, fetch keeps a copy of the whole body in case it must send it again.
    const request = {
      method: "POST",
      body: stream.pipeThrough(counter),
      duplex: "half",
      redirect: "error",
      window: null,
    } as const;
    return Accepted.parse(await this.call(`${path}?${new URLSearchParams(given)}`, request)).id;
  }

  /** Waits until a run is ready or has failed. It asks less often as time passes, to leave the machine to the scoring. */
  async finished(id: string, onWaiting: (run: RunReply) => void): Promise<RunReply> {
    for (let wait = 50; ; wait = Math.min(300, wait * 1.2)) {
      const run = RunReply.parse(await this.call(`/runs/${id}`));
      if (run.status === "ready" || run.status === "failed") return run;
      onWaiting(run);
      await sleep(wait);
    }
  }

  /** Every run of the reference's upload against its counterpart. It waits for those that are still being scored. */
  async compare(reference: string, run: string, metric: string | undefined): Promise<Comparison> {
    for (const id of [reference, run]) {
      const { siblings } = await this.finished(id, () => {});
      for (const sibling of siblings) await this.finished(sibling, () => {});
    }
    const query = new URLSearchParams({ runs: `${reference},${run}`, siblings: "true", ...(metric && { metric }) });
    return Comparison.parse(await this.call(`/compare?${query}`));
  }

  private async call(path: string, request: RequestInit = {}): Promise<unknown> {
    const place = { file: this.url };
    const headers = { authorization: `Bearer ${this.token}` };
    const reply = await fetch(`${this.url}/api/v1${path}`, { ...request, headers }).catch((cause: unknown) => {
      throw new InputError(place, "the site could not be reached.", "Check --url, and that the site is running.", {
        cause,
      });
    });
    const body: unknown = await reply.json().catch(() => undefined);
    if (reply.ok && body !== undefined) return body;
    const remedy = reply.status === 413 ? "A proxy in front of the site limits the size of uploads." : "Check --url.";
    throw new InputError(place, `the site answered ${reply.status}.`, Problem.safeParse(body).data?.detail ?? remedy);
  }
}
