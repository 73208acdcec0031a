import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, type Page, test } from "@playwright/test";
import { expectWellMade } from "./support/checks";
import { addBenchmark, hideKey, runFiles, upload } from "./support/community";
import { PASSWORD, Site } from "./support/site";

test.describe.configure({ mode: "serial" });

const site = new Site();
const violations: string[] = [];
let admin: Page;
let member: Page;
let token: string;

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const secretOn = (page: Page) => page.locator("code.select-all").innerText();
const ranked = async () => (await (await site.api("/boards/open/main")).json()).rows.map(({ system }) => system);

async function submit(benchmark: string, system: string, right: number, query = "") {
  const id = await upload(site, { authorization: `Bearer ${token}` }, runFiles(benchmark, system, right), query);
  await site.idle();
  return id;
}

async function visit(page: Page, path: string) {
  await page.goto(site.url + path);
  await expectWellMade(page);
}

test.beforeAll(async ({ browser }) => {
  await site.start();
  await Promise.all(["open", "secret"].map((id) => addBenchmark(site, id)));
  [admin, member] = [await (await browser.newContext()).newPage(), await (await browser.newContext()).newPage()];
  for (const page of [admin, member]) {
    page.on("dialog", (dialog) => dialog.accept());
    page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && violations.push(message.text()));
  }
});
test.afterAll(() => site.remove());

test("an invited member makes a token, revokes one, changes their password and signs out", async () => {
  await site.join(admin, "admin@example.org");
  await visit(admin, "/admin/users");
  await press(admin, "Make member");
  await expect(admin.getByText("the only admin")).toBeVisible();
  await press(admin, "Create invitation");
  await site.join(member, "member@example.org", await secretOn(admin));

  await member.goto(`${site.url}/account`);
  await member.getByLabel("Token name").fill("Short-lived");
  await press(member, "Create token");
  const revoked = await secretOn(member);
  await expectWellMade(member);
  expect((await site.api("/runs?mine=true", revoked)).status).toBe(200);
  await press(member, "Revoke");
  await expect.poll(async () => (await site.api("/runs?mine=true", revoked)).status).toBe(401);

  await member.getByLabel("Current password").fill(PASSWORD);
  await member.getByLabel("New password").fill("soon to be forgotten");
  await press(member, "Change password");
  await expect(member.getByText("Changed.")).toBeVisible();
  await press(member, "Sign out");
  await member.getByRole("link", { name: "Sign in" }).click();
  await member.getByLabel("Email").fill("member@example.org");
  await member.getByLabel("Password").fill(PASSWORD);
  await press(member, "Sign in");
  await expect(member.getByText("Invalid email or password")).toBeVisible();
  await member.getByLabel("Password").fill((await site.cli("password", "member@example.org")).stdout.trim());
  await press(member, "Sign in");
  await expect(member.getByRole("link", { name: "Account" })).toBeVisible();
  token = await site.token("member@example.org");
});

test("a newcomer checks a bundle with no account", async () => {
  const { code, stdout } = await site.cli(
    "score",
    site.write("mine", runFiles("open", "Mine")),
    "--key",
    "open/key.jsonl",
    "--benchmark",
    "open/definition.json",
    "--json",
  );
  expect([code, JSON.parse(stdout).tracks[0].metrics.score.value]).toEqual([0, 0.75]);
});

test("an owner publishes, corrects, supersedes, withdraws and deletes a run, and anyone can read that", async ({
  page,
}) => {
  const [first, second] = [await submit("open", "First", 20), await submit("open", "Second", 30, "publish=true")];
  await visit(member, "/runs?mine=true");
  await member.getByRole("row", { name: /First/ }).getByRole("link", { name: "Settings" }).click();
  await press(member, "Create link");
  await page.goto(await secretOn(member));
  await expect(page.getByRole("heading", { name: "First" })).toBeVisible();
  await expect(member.getByText("makes its traces public")).toBeVisible();
  await press(member, "Publish");
  await member.getByLabel("Superseded by").waitFor();
  await member.getByLabel("System").fill("First, renamed");
  await member.getByLabel("Accept the server's figures").check();
  await press(member, "Save and score again");
  await expect.poll(ranked).toEqual(["Second", "First, renamed"]);
  await member.getByLabel("Superseded by").selectOption(second);
  await press(member, "Save");
  await expect.poll(ranked).toEqual(["Second"]);
  await expect(member.getByText("Superseded by Second")).toBeVisible();
  await expect(member.getByText(/\d attempts?/)).toBeHidden();
  await expect(member).toHaveTitle(/Run settings/);
  await expectWellMade(member);
  await press(member, "Withdraw");
  await member.getByRole("button", { name: "Publish" }).waitFor();
  await press(member, "Delete");
  await member.waitForURL(/mine=true/);
  expect((await site.api(`/runs/${first}`, token)).status).toBe(404);

  await visit(page, "/history?benchmark=open");
  await expect(page.getByRole("listitem")).toContainText([
    "member deleted “First, renamed” (main 50.0%, synthetic)",
    "member withdrew “First, renamed”",
    "with “Second” (main 75.0%, synthetic)",
    "system is “First, renamed”; the server's figures replace its claims",
    "added key version 1 of open",
  ]);
});

test("an admin sets a quota, retries a run that it held back, and finds both in the log", async () => {
  await hideKey(site, "secret");
  const setQuota = async (quota: string) => {
    await admin.goto(`${site.url}/admin/keys`);
    await admin.getByLabel("Quota of secret").fill(quota);
    await press(admin, "Set quota");
    await admin.getByText("Saved.").waitFor();
  };
  await setQuota("1");
  await submit("secret", "In time", 20);
  const late = await submit("secret", "Too late", 21);
  await member.goto(`${site.url}/runs/${late}`);
  await expect(member.getByText(/Come back on \d{4}-/)).toBeVisible();
  const refused = await site.api("/runs?benchmark=secret", token, { method: "POST", body: "unread" });
  expect([refused.status, Date.parse(refused.headers.get("retry-after")) > Date.now()]).toEqual([429, true]);

  await setQuota("2");
  await visit(admin, "/admin/queue?failed=true");
  await press(admin, "Retry");
  await expect.poll(async () => (await (await site.api(`/runs/${late}`, token)).json()).status).toBe("ready");
  await admin.goto(`${site.url}/admin/log`);
  await expect(admin.getByRole("listitem")).toContainText(["admin retried", "set the daily quota of secret to 2"]);
});

test("the examples in docs/api.md work as written, with an upload of over 10 MB", async () => {
  const blocks = readFileSync(resolve(import.meta.dirname, "../docs/api.md"), "utf8").matchAll(/^```sh\n(.*?)^```/gms);
  const script = Array.from(blocks, ([, block]) =>
    block.replaceAll("benchmark=locomo", "benchmark=open").replaceAll("locomo/qa", "open/main"),
  );
  const rows = runFiles("open", "")["results.jsonl"].map((row) => ({
    task: row.task,
    answer: row.answer,
    padding: "x".repeat(300_000),
  }));
  const options = {
    cwd: site.write("api", { "results.jsonl": rows }),
    env: { ...process.env, SITE: site.url, TOKEN: token },
  };
  const { stdout } = await promisify(execFile)("sh", ["-ec", script.join("")], options);
  for (const said of ['"answered":40', '"task":"q39"', '"visibility":"published"', '"visibility":"withdrawn"'])
    expect(stdout).toContain(said);
  expect(readFileSync(join(options.cwd, "board.csv"), "utf8")).toContain("Rolling notes");
  await visit(member, "/api");
  await member.getByText("Upload a run").click();
  await expect(member.getByText("countMissingAsWrong").first()).toBeVisible();
});

test("the pages broke no rule of the content security policy, which does stop an injected script", async () => {
  for (const path of ["/", "/boards/open/main", "/submit"])
    await member.goto(site.url + path, { waitUntil: "networkidle" });
  expect(violations).toEqual([]);
  await member.evaluate(() =>
    document.body.insertAdjacentHTML("beforeend", '<img src="/none" onerror="document.title = 1">'),
  );
  await expect.poll(() => violations.length).toBeGreaterThan(0);
  expect(await member.title()).not.toBe("1");
});
