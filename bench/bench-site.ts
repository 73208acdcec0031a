import { bodyAt } from "@/lib/site/api/body";
import { Client } from "@/lib/site/api/client";
import { Site } from "../e2e/support/site";

/** A running site with an account, for as long as one part of the benchmark needs it. */
export class BenchSite extends Site {
  secret = "";

  static async with(use: (site: BenchSite) => Promise<void>): Promise<void> {
    const site = await new BenchSite().start();
    try {
      site.secret = await site.token("bench@example.org");
      await use(site);
    } finally {
      await site.remove();
    }
  }

  /** From the first byte sent to the first page of tasks. Returns the run's id. */
  async ingest(path: string, fields: object = {}): Promise<string> {
    const client = new Client(this.url, this.secret);
    const id = await client.upload(await bodyAt(path), { publish: true, ...fields }, () => {});
    const { error } = await client.finished(id, () => {});
    if (error) throw new Error(error.message);
    await this.read(`/api/v1/runs/${id}/tasks`);
    return id;
  }

  /** As a visitor. Anything but a success is an error, so that no refusal passes for a quick answer. */
  async read(path: string, headers: Record<string, string> = {}): Promise<string> {
    const reply = await fetch(this.url + path, { headers });
    if (!reply.ok) throw new Error(`${path} answered ${reply.status}`);
    return reply.text();
  }

  /** With a cookie, so that the reply is rendered for this request and not shared with an earlier one. */
  render(path: string): Promise<string> {
    return this.read(path, { cookie: "bench=1" });
  }
}
