import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { asJson, request } from "./support/community";
import { answers, QuizSite, signal } from "./support/quiz-site";

test.skip(process.platform !== "linux", "Only Linux lists a process's open files.");

let site: QuizSite;
let run: string;

test.beforeEach(async () => {
  site = await (await new QuizSite({ MEMBOARD_WEB_PROCESSES: "2" }).start()).addQuiz();
  run = await site.accepted(answers(7), "Private one");
  await site.outcome(run);
});
test.afterEach(() => site.remove());

const renderers = () =>
  (readFileSync(`/proc/${site.server?.pid}/task/${site.server?.pid}/children`, "utf8").match(/\d+/g) ?? [])
    .filter((pid) => readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("renderer.mjs"))
    .map(Number);

const openPacks = (pid: number) =>
  readdirSync(`/proc/${pid}/fd`).filter((fd) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${fd}`).includes("/packs/");
    } catch {
      return false;
    }
  });

const taskList = () => fetch(`${site.url}/runs/${run}/tasks`, { headers: { authorization: `Bearer ${site.bearer}` } });

/** Keeps twenty readers on the run's tasks during some work. Every reply must be right. */
async function amidCrowd<T>(work: () => Promise<T>) {
  let isOver = false;
  const readers = Array.from({ length: 20 }, async () => {
    while (!isOver) {
      const reply = await taskList();
      const page = await reply.text();
      const nonce = reply.headers.get("content-security-policy")?.match(/nonce-([^']+)/)?.[1];
      expect([reply.status, page.includes("Private one"), page.includes(`nonce="${nonce}"`)]).toEqual([
        200,
        true,
        true,
      ]);
    }
  });
  const working = work().finally(() => {
    isOver = true;
  });
  const [result] = await Promise.all([working, ...readers]);
  return result;
}

/** The id of a renderer, once it has read the run's pack for somebody. */
async function workingRenderer() {
  await expect.poll(() => renderers().flatMap(openPacks).length, { timeout: 90_000 }).toBeGreaterThan(0);
  return renderers()[0];
}

test("a crowd gets a second process, which keeps to the access rules and lets go of a deleted run", async () => {
  await (await taskList()).text();
  expect(renderers()).toEqual([]);
  const renderer = await amidCrowd(async () => {
    const pid = await workingRenderer();
    const strangers = await Promise.all(Array.from({ length: 10 }, () => fetch(`${site.url}/runs/${run}/tasks`)));
    expect(strangers.map(({ status }) => status)).toEqual(Array(10).fill(404));
    const guess = () => request(site, {}, "/api/auth/sign-in/email", asJson("POST", { email: "none", password: "x" }));
    const guesses = await Promise.all(Array.from({ length: 25 }, guess));
    expect(guesses.filter(({ status }) => status === 429)).toHaveLength(5);
    return pid;
  });
  expect(renderers()).toEqual([renderer]);

  expect((await site.api(`/runs/${run}`, site.bearer, { method: "DELETE" })).status).toBe(204);
  expect(openPacks(renderer)).toEqual([]);
  const afterwards = await Promise.all(Array.from({ length: 10 }, taskList));
  expect(afterwards.map(({ status }) => status)).toEqual(Array(10).fill(404));
  await site.stop();
  expect(signal(renderer, 0)).toBe(false);
});

test("the server answers for a killed renderer and replaces it, and none outlives a killed server", async () => {
  const first = await amidCrowd(workingRenderer);
  signal(first, "SIGSTOP");
  const waiting = Array.from({ length: 10 }, async () => (await taskList()).text());
  await Promise.race(waiting);
  signal(first, "SIGKILL");
  for (const page of await Promise.all(waiting)) expect(page).toContain("Private one");
  await expect.poll(() => signal(first, 0)).toBe(false);

  const second = await amidCrowd(workingRenderer);
  await site.stop("SIGKILL");
  await expect.poll(() => signal(second, 0), { timeout: 30_000 }).toBe(false);
});
