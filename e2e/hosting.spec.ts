import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { hasPython, python } from "../lib/testing/python";
import { quizRun } from "../lib/testing/quiz";
import { answers, QuizSite } from "./support/quiz-site";

const site = new QuizSite();
const other = new QuizSite();
test.beforeAll(async () => (await site.addQuiz()).start());
test.afterAll(() => Promise.all([site.remove(), other.remove()]));

const scratch = () => readdirSync(join(site.env.MEMBOARD_DATA, "scratch"));

function openUpload(length?: number) {
  const headers = { authorization: `Bearer ${site.bearer}`, ...(length && { "content-length": length }) };
  return request(`${site.url}/api/v1/runs`, { method: "POST", headers }).on("error", () => {});
}

async function expectNothingStored() {
  await expect.poll(scratch).toEqual([]);
  expect(site.rows("SELECT id FROM Upload WHERE filename = 'upload'")).toEqual([]);
}

test("a start prints its address and nothing of the framework's", () => {
  expect(site.log).toMatch(/^Memboard is at /);
});

test("an upload announced as past 2 GB is refused in words before it is sent", async () => {
  const upload = openUpload(2 ** 31 + 1);
  upload.write("the first bytes");
  const [reply] = await once(upload, "response");
  expect([reply.statusCode, await text(reply)]).toEqual([413, expect.stringContaining("at most 2 GB")]);
  upload.destroy();
  await expectNothingStored();
});

test("an endless upload is refused in words as it passes 2 GB", async () => {
  let megabytes = 0;
  async function* endless() {
    for (const chunk = Buffer.alloc(2 ** 20, "x"); ; megabytes++) yield chunk;
  }
  const init = { method: "POST", body: endless(), duplex: "half", redirect: "error", window: null };
  const reply = await site.api("/runs", site.bearer, init);
  expect([reply.status, (await reply.json()).detail]).toEqual([413, expect.stringContaining("at most 2 GB")]);
  expect(megabytes).toBeLessThan(2048 + 256);
  await expectNothingStored();
});

for (const length of [1e6, undefined]) {
  test(`an upload that is cut off stores nothing, ${length ? "with" : "without"} a length`, async () => {
    const upload = openUpload(length);
    upload.write(answers(5));
    await expect.poll(scratch).toHaveLength(1);
    upload.destroy();
    await expectNothingStored();
  });
}

test("a live site is backed up during uploads, and restored into another live site", async () => {
  const first = await site.accepted(answers(8), "First");
  const file = join(site.folder, "backup.tar");
  const backup = site.cli("backup", file);
  for (let done = false, n = 0; !done; n++) {
    await site.outcome(await site.accepted(answers(1), `During ${n}`));
    done = await Promise.race([backup.then(() => true), new Promise<boolean>((wake) => setTimeout(wake, 0, false))]);
  }
  expect(await backup).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Backed up \d+ runs? /) });

  expect((await other.cli("backup", "none.tar")).stderr).toContain("no site keeps its data here");
  await other.start();
  expect((await other.cli("restore", file)).code).toBe(0);
  other.bearer = site.bearer;
  await other.idle();
  expect(await other.outcome(first)).toBe(0.8);
  expect(other.rows("SELECT DISTINCT status FROM Run")).toEqual([{ status: "ready" }]);
  expect(await other.outcome(await other.accepted(answers(6), "After"))).toBe(0.6);
});

test("the recipe in docs/ci.md passes a run that holds its score, and fails one that drops or skips tasks", async () => {
  const doc = readFileSync("docs/ci.md", "utf8");
  const block = (language: string) => doc.match(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``))?.[1] ?? "";
  const submitted = await site.submit(site.write("reference", quizRun("Reference", 8)), site.bearer);
  const settings = { MEMBOARD_URL: site.url, MEMBOARD_TOKEN: site.bearer, REFERENCE_RUN: submitted.id };

  function runRecipe(name: string, right: number, tasks = 10) {
    site.write(`${name}/results`, quizRun(name, right, tasks));
    const cwd = join(site.folder, name);
    mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
    symlinkSync(resolve("bin/memboard.mjs"), join(cwd, "node_modules/.bin/memboard"));
    return promisify(execFile)("sh", ["-c", block("sh")], { cwd, env: { ...process.env, ...settings } }).then(
      ({ stdout }) => ({ code: 0, stdout }),
      (failure) => failure,
    );
  }
  const printing = (code: number, text: string) => ({ code, stdout: expect.stringContaining(text) });
  expect(await runRecipe("within", 7)).toMatchObject(printing(0, "| main | score | 10 | 0.8000 | 0.7000 | -0.1000 |"));
  expect(await runRecipe("worse", 1)).toMatchObject(printing(1, "REGRESSION main: score got worse"));
  expect(await runRecipe("partial", 5, 5)).toMatchObject(printing(1, "REGRESSION main: the new run lacks 5 tasks"));
});

test("the Python recorder submits a run and returns its report, or says why there is none", async () => {
  test.skip(!hasPython, "python3 is not installed");
  const env = { MEMBOARD_URL: site.url, MEMBOARD_TOKEN: site.bearer };
  const [folder, broken] = [join(site.folder, "from python"), site.write("torn", quizRun("Torn", 1))];
  site.write("torn", { "results.jsonl": "{]\n" });
  const program = `
import json, sys
from memboard_recorder import Recorder, SubmitError, submit
run = Recorder(sys.argv[1], benchmark="quiz", system="From Python")
for n in range(10):
    run.answer({"task": f"q{n}"}, f"word{n}" if n < 6 else "no idea")
def refusal(*arguments):
    try:
        submit(*arguments)
    except SubmitError as error:
        return str(error)
print(json.dumps([run.submit(), refusal(run.folder, None, "wrong"), refusal(sys.argv[2])]))`;
  const [report, wrongToken, torn] = JSON.parse(await python(["-c", program, folder, broken], { env }));
  expect(report).toMatchObject({
    url: `${site.url}/runs/${report.id}`,
    tracks: [{ metrics: { score: { value: 0.6 } } }],
  });
  expect(wrongToken).toMatch(/answered 401\..*token/);
  expect(torn).toMatch(/results\.jsonl.*1.*The upload is kept at http/s);
  expect((await site.api(`/runs/${report.id}`)).status).toBe(404);

  const again = "import sys, memboard_recorder; print(memboard_recorder.submit(sys.argv[1], publish=True)['id'])";
  expect((await python(["-c", again, folder], { env })).trim()).toBe(report.id);
  expect((await site.api(`/runs/${report.id}`)).status).toBe(200);
});

test("a page that many open works for each with a nonce of its own, and is gone once its run is withdrawn", async ({
  page,
}) => {
  const { id } = await site.submit(site.write("popular", quizRun("Popular", 7)), site.bearer, "--publish");
  const errors: string[] = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const policies = new Set();
  for (let visit = 0; visit < 3; visit++) {
    policies.add((await page.goto(`${site.url}/runs/${id}/tasks`))?.headers()["content-security-policy"]);
    await page.waitForLoadState("networkidle");
    await page.getByLabel("Outcome").selectOption("failed");
    await expect(page.locator("tbody tr")).toHaveCount(3);
  }
  expect([policies.size, errors]).toEqual([3, []]);

  const statuses = () =>
    Promise.all([`/runs/${id}`, `/api/v1/runs/${id}`].map(async (path) => (await fetch(site.url + path)).status));
  for (let visit = 0; visit < 3; visit++) expect(await statuses()).toEqual([200, 200]);
  await site.api(`/runs/${id}`, site.bearer, { method: "PATCH", body: JSON.stringify({ published: false }) });
  expect(await statuses()).toEqual([404, 404]);
});

test("a page keeps its title while its content is refreshed", async ({ page }) => {
  const { id } = await site.submit(site.write("titled", quizRun("Titled", 6)), site.bearer, "--publish");
  await page.context().addCookies([{ url: site.url, name: "unshared", value: "1" }]);
  await page.goto(`${site.url}/runs/${id}`, { waitUntil: "networkidle" });
  const titles = await page.evaluate(async () => {
    const seen = new Set();
    for (let round = 0; round < 40; round++) {
      window.next.router.refresh();
      await new Promise((waited) => setTimeout(waited, 120));
      seen.add(document.title);
    }
    return [...seen];
  });
  expect(titles).toEqual(["Titled · Memboard"]);
});
