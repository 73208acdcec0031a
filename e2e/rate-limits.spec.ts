import { expect, test } from "@playwright/test";
import { callAction } from "./support/actions";
import { asJson, cookieOf, request } from "./support/community";
import { PASSWORD, Site } from "./support/site";

const PUBLIC = "https://board.example";

/** With no address to look up, a try is refused before any slow hashing, and counts all the same. */
async function tries(site: Site, count: number, headersOf: (n: number) => object) {
  const statuses = [];
  for (let n = 0; n < count; n++) {
    const init = asJson("POST", { email: "no address", password: "wrong" }, headersOf(n));
    statuses.push((await request(site, {}, "/api/auth/sign-in/email", init)).status);
  }
  return statuses;
}

const LIMITED = [...Array(20).fill(400), 429];

test("reached directly, a client cannot escape the limit by naming other addresses", async () => {
  const site = await new Site().start();
  try {
    const claims = (n: number) => ({ "x-forwarded-for": `192.0.2.${n}`, "x-memboard-client": `192.0.2.${n}` });
    expect(await tries(site, 21, claims)).toEqual(LIMITED);
    expect((await site.api("/health")).status).toBe(200);
  } finally {
    await site.remove();
  }
});

test("behind a proxy, each client has a limit of its own, and forms work under the public address", async () => {
  const free = await new Site().start();
  await free.stop();
  const site = new Site({ ...free.env, MEMBOARD_URL: PUBLIC, PORT: new URL(free.url).port });
  try {
    await site.start();
    // The public address is never contacted: these requests are what its proxy would pass on.
    site.url = free.url;
    const from = (client: string) => (n: number) => ({ origin: PUBLIC, "x-forwarded-for": `192.0.2.${n}, ${client}` });
    expect(await tries(site, 21, from("198.51.100.1"))).toEqual(LIMITED);
    expect(await tries(site, 1, from("198.51.100.2"))).toEqual([400]);

    const headers = { origin: PUBLIC, "x-memboard-invitation": site.link.split("=")[1] };
    const body = { name: "admin", email: "admin@example.org", password: PASSWORD };
    const joined = await request(site, {}, "/api/auth/sign-up/email", asJson("POST", body, headers));
    expect(joined.headers.get("set-cookie")).toContain("; Secure");
    expect(await callAction(site, cookieOf(joined), "inviteAction", { role: "member" }, { origin: PUBLIC })).toBeNull();
    expect((await request(site, {}, "/")).headers.get("strict-transport-security")).toContain("max-age");
  } finally {
    await site.remove();
    await free.remove();
  }
});
