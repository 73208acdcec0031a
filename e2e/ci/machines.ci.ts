import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { hasEngines, newEngines } from "../../lib/testing/engines";
import { quizKey, quizRun } from "../../lib/testing/quiz";
import { answers, QuizSite, signal } from "../support/quiz-site";

const machines: QuizSite[] = [];
test.afterAll(() => Promise.all(machines.map((machine) => machine.remove())));

const logged = (machine: QuizSite, event: string) =>
  (machine.log.match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line)).filter(({ msg }) => msg === event);

test("two web processes and two workers, each with a disk of its own, are one site", async ({ page }) => {
  expect(hasEngines, "Run this through .ci/with-engines.").toBe(true);
  const settings = { ...(await newEngines()), MEMBOARD_WORKER: "off" };
  machines.push(...Array.from({ length: 4 }, () => new QuizSite(settings)));
  const [east, west, ...workers] = machines;
  await Promise.all([east.start(), west.start(), ...workers.map((worker) => worker.start("worker"))]);
  west.bearer = (await east.addQuiz()).bearer;

  await test.step("a session begun on one web process holds on the other", async () => {
    // Each start replaces the first admin's link, so it is the last start's that works.
    await east.stop();
    await east.start();
    await east.join(page, "admin@example.org");
    await page.goto(west.url);
    await expect(page.getByRole("link", { name: "Account" })).toBeVisible();
  });

  await test.step("a run sent to one is browsed and searched on the other", async () => {
    const { id } = await east.submit(east.write("run", quizRun("Shared", 7)), east.bearer, "--publish");
    expect(await west.outcome(id)).toBe(0.7);
    const found = async () => (await (await west.api(`/runs/${id}/tasks?q=walrus`)).json()).total;
    await expect.poll(found, { timeout: 60_000 }).toBe(1);
    await page.goto(`${west.url}/runs/${id}/tasks/q8`);
    await expect(page.getByText("Word 8?").first()).toBeVisible();
    await page.goto(`${west.url}/boards/quiz/main`);
    await expect(page.getByText("Shared").first()).toBeVisible();
  });

  await test.step("a run withdrawn on one is at once gone from the other, however often it was read there", async () => {
    const { id } = await east.submit(east.write("brief", quizRun("Brief", 3)), east.bearer, "--publish");
    for (let visit = 0; visit < 3; visit++) expect((await west.api(`/runs/${id}`)).status).toBe(200);
    await east.api(`/runs/${id}`, east.bearer, { method: "PATCH", body: JSON.stringify({ published: false }) });
    expect((await west.api(`/runs/${id}`)).status).toBe(404);
  });

  const send = (n: number) => [east, west][n % 2].accepted(answers(n % 10), `Run ${n}`);
  const ids = await Promise.all(Array.from({ length: 30 }, (_, n) => send(n)));

  await test.step("both workers take a share, and each run is scored once", async () => {
    for (const [n, id] of ids.entries()) expect(await east.outcome(id)).toBe((n % 10) / 10);
    const scored = () => workers.map((worker) => logged(worker, "run scored").filter(({ run }) => ids.includes(run)));
    await expect
      .poll(() =>
        scored()
          .flat()
          .map(({ run }) => run)
          .sort(),
      )
      .toEqual(ids.toSorted());
    expect(Math.min(...scored().map((runs) => runs.length))).toBeGreaterThan(0);
  });

  await test.step("a new key is applied to every run, though one worker's machine dies meanwhile", async () => {
    const key = quizKey().map((task, n) => (n === 9 ? { ...task, gold: "no idea" } : task));
    const before = logged(workers[0], "run scored").length;
    await west.cli("key", "add", "quiz", join(west.write("fix", { "key.jsonl": key }), "key.jsonl"));
    await expect.poll(() => logged(workers[0], "run scored").length, { intervals: [10] }).toBeGreaterThan(before);
    const children = workers[0].workers();
    await workers[0].stop("SIGKILL");
    for (const pid of children) signal(pid, "SIGKILL");
    await west.idle();
    for (const [n, id] of ids.entries()) expect(await west.outcome(id)).toBeCloseTo(((n % 10) + 1) / 10, 12);
  });

  expect(logged(west, "request")).toContainEqual(expect.objectContaining({ path: "/api/v1/runs", status: 202 }));
  for (const { env, log } of machines) {
    expect(existsSync(join(env.MEMBOARD_DATA, "catalog.db"))).toBe(false);
    expect(log).not.toContain('"level":"error"');
  }
});
