import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { appRoutes } from "../lib/testing/app-routes";
import { ACTIONS, ROUTES, type Row, SEGMENTS } from "./support/access-table";
import { callAction, serverActions } from "./support/actions";
import {
  addBenchmark,
  asJson,
  type Caller,
  CREDENTIALS,
  cookieOf,
  hideKey,
  request,
  runFiles,
  signUp,
  upload,
} from "./support/community";
import { Site } from "./support/site";

const site = new Site();
const KINDS = ["private", "published", "hiddenKey"] as const;
type Kind = (typeof KINDS)[number];

const benchmarkOf = (kind: Kind) => (kind === "hiddenKey" ? "secret" : "open");
let callers: Record<"visitor" | "stranger" | "owner" | "admin", Caller>;
const runs: Record<string, string> = {};
const rivals: Record<string, string> = {};
/** The hidden key's run, as it was scored while that key was still public. */
let earlierScoring: string;
let made = 0;

/** A run is public only once it has been scored. */
async function newRun(kind: Kind, system = `${kind}-system-${made++}`) {
  const id = await upload(site, callers.owner, runFiles(benchmarkOf(kind), system), `publish=${kind !== "private"}`);
  await site.idle();
  return id;
}

test.beforeAll(async () => {
  await site.start();
  const admin = await signUp(site, "admin", site.link);
  await callAction(site, admin, "registrationAction", { open: "true" });
  callers = { visitor: {}, stranger: await signUp(site, "stranger"), owner: await signUp(site, "owner"), admin };
  await Promise.all(["open", "secret"].map((id) => addBenchmark(site, id)));
  for (const kind of KINDS) runs[kind] = await newRun(kind);
  for (const id of ["open", "secret"])
    rivals[id] = await upload(site, callers.stranger, runFiles(id, "Rival", 38), "publish=true");
  await site.idle();
  const { rows } = await (await site.api("/boards/secret/main")).json();
  earlierScoring = rows.find(({ run }) => run === runs.hiddenKey).scoring;
  await hideKey(site, "secret");
  await site.idle();
});
test.afterAll(() => site.remove());

function send(route: string, row: Row, caller: Caller, kind: Kind, { id = runs[kind], more = "", headers = {} } = {}) {
  const [method, pattern] = route.split(" ");
  const values = { ...SEGMENTS, id, benchmark: benchmarkOf(kind), rival: rivals[benchmarkOf(kind)] };
  const path = `${row.path ?? pattern}?${row.query ?? ""}${more}`.replace(/\[(\w+)\]/g, (_all, name) => values[name]);
  const init = typeof row.body === "object" ? asJson(method, row.body, headers) : { method, body: row.body, headers };
  return request(site, caller, path, init);
}

const reads = Object.entries(ROUTES).filter(([route]) => route.startsWith("GET"));

test("the table has every page, route and server action", () => {
  expect(Object.keys(ROUTES).sort(), "e2e/support/access-table.ts").toEqual(appRoutes().sort());
  expect(Object.keys(ACTIONS).sort(), "e2e/support/access-table.ts").toEqual([...serverActions().keys()].sort());
});

test("every page and route answers each caller as the table says, and keeps what it must keep", async () => {
  const seenByAdmin = new Set<string>();
  for (const [route, row] of Object.entries(ROUTES)) {
    for (const kind of /\[(id|benchmark)\]/.test(route + row.query) ? KINDS : KINDS.slice(0, 1)) {
      const statuses = [];
      for (const [who, caller] of Object.entries(callers)) {
        const id = route === "DELETE /api/v1/runs/[id]" ? await newRun(kind) : undefined;
        const reply = await send(route, row, caller, kind, { id });
        const [text, place] = [await reply.text(), `${route} of the ${kind} run, as ${who}`];
        statuses.push(reply.status);
        const secrets = [...CREDENTIALS];
        if (who !== "admin") secrets.push("secretgold", "secretfact", "admin@example.org");
        if (who === "visitor" || who === "stranger") secrets.push("private-system", "owner@example.org");
        expect
          .soft(
            secrets.filter((secret) => text.includes(secret)),
            place,
          )
          .toEqual([]);
        expect.soft(reply.headers.get("content-security-policy"), place).toContain("frame-ancestors 'none'");
        for (const mark of ["secretgold", "secretfact", "[redacted]"]) if (text.includes(mark)) seenByAdmin.add(mark);
      }
      expect.soft(statuses, `${route} of the ${kind} run`).toEqual("all" in row ? row.all : row[kind]);
    }
  }
  expect(seenByAdmin.size, "the search finds gold where it may be shown").toBe(3);
});

test("no address shows what a key held before it was hidden", async () => {
  const more = `&scoring=${earlierScoring}&q=secret`;
  for (const [route, row] of reads.filter(([route, { query }]) => (route + query).includes("[id]")))
    expect
      .soft(await (await send(route, row, callers.owner, "hiddenKey", { more })).text(), route)
      .not.toMatch(/secret(gold|fact)/);
  const asAdmin = await request(site, callers.admin, `/api/v1/runs/${runs.hiddenKey}/tasks?scoring=${earlierScoring}`);
  expect(await asAdmin.text()).toContain("secretgold");
});

test("a share link opens all of a private run, changes nothing, and ends when it is revoked", async () => {
  const share = async (shared: boolean) =>
    (await request(site, callers.owner, `/api/v1/runs/${runs.private}`, asJson("PATCH", { shared }))).json();
  const { shareUrl } = await share(true);
  const holder = cookieOf(await fetch(shareUrl, { redirect: "manual" }));
  const traces = reads.filter(([route, row]) => route.includes("[id]") && "private" in row);
  const statuses = () =>
    Promise.all(traces.map(async ([route, row]) => (await send(route, row, holder, "private")).status));
  expect(await statuses()).toEqual(traces.map(([, row]) => row.private[2]));
  expect((await request(site, holder, `/api/v1/runs/${runs.private}`, { method: "DELETE" })).status).toBe(401);
  await share(false);
  expect(new Set(await statuses())).toEqual(new Set([404]));
  expect(await (await fetch(shareUrl)).text()).toContain("no longer works");
});

test("every server action admits only those whom the table names", async () => {
  const RANKS = ["anyone", "member", "owner", "admin"];
  for (const [name, { needs, fields, ends }] of Object.entries(ACTIONS)) {
    for (const [rank, [who, caller]] of Object.entries(callers).entries()) {
      // Making a sample takes a while, and one member stands for all.
      if (name === "trySampleAction" && rank > 1) continue;
      const run = name === "deleteRunAction" ? await newRun("published") : runs.published;
      const refusal = await callAction(site, caller, name, { run, ...fields });
      const check = expect.soft(refusal ?? "done", `${name} as ${who}`);
      check.toMatch(
        rank < RANKS.indexOf(needs) ? /^(You are signed out|Only an admin|Only the run's owner)/ : (ends ?? /^done$/),
      );
    }
  }
});

test("another site cannot write with a browser's cookies, and a token cannot make tokens", async () => {
  const headers = { origin: "https://elsewhere.example" };
  for (const [route, row] of Object.entries(ROUTES).filter(([route]) => !route.startsWith("GET")))
    expect((await send(route, row, callers.admin, "published", { headers })).status, route).toBe(403);
  expect(await callAction(site, callers.owner, "deleteRunAction", { run: runs.published }, headers)).not.toBeNull();
  expect((await site.api(`/runs/${runs.published}`)).status).toBe(200);
  const bearer = { authorization: `Bearer ${await site.token("owner@example.org")}` };
  expect(await callAction(site, {}, "createTokenAction", { name: "More" }, bearer)).toContain("may not");
});

test("of the data folder, only the originals hold an upload's credentials", async () => {
  await site.idle();
  const files = readdirSync(join(site.folder, "data"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.includes("scratch"))
    .map((entry) => join(entry.parentPath, entry.name));
  const holders = files.filter((file) => CREDENTIALS.some((secret) => readFileSync(file).includes(secret)));
  expect(holders.filter((file) => !file.includes("originals"))).toEqual([]);
  expect([holders.length > 0, files.some((file) => file.includes("packs"))]).toEqual([true, true]);
});
