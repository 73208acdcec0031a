import { bodyAt } from "@/lib/site/api/body";
import { Client } from "@/lib/site/api/client";
import { callAction } from "../e2e/support/actions";
import { asJson, cookieOf, request, signUp } from "../e2e/support/community";
import { PASSWORD, Site } from "../e2e/support/site";
import { repeat } from "./measure";

/** A running site with an account, for as long as one part of the benchmark needs it. */
export class BenchSite extends Site {
  secret = "";

  static async with(use: (site: BenchSite) => Promise<void>): Promise<void> {
    // As behind a proxy, so that each member can sign up from an address of their own.
    const site = await new BenchSite({ MEMBOARD_PROXIES: "1" }).start();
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

  /** Signs up this many members, and returns the headers of each one's session. */
  async members(count: number): Promise<Record<string, string>[]> {
    await callAction(this, await signUp(this, "admin", this.link), "registrationAction", { open: "true" });
    return repeat(count, async (n) => {
      const body = { name: `Reader ${n}`, email: `reader${n}@example.org`, password: PASSWORD };
      const from = { "x-forwarded-for": `192.0.2.${n}` };
      const reply = await request(this, {}, "/api/auth/sign-up/email", asJson("POST", body, from));
      const { cookie } = cookieOf(reply);
      if (!cookie) throw new Error(`Signing up answered ${reply.status}`);
      return { cookie };
    });
  }

  /** As a visitor, unless the headers say otherwise. Anything but a success is an error, so that no refusal passes for a quick answer. */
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
