import { expect, test } from "@playwright/test";
import { answers, QuizSite, signal } from "./support/quiz-site";

const LONG = 40_000;
let site: QuizSite;
test.afterEach(() => site.remove());

async function startLongRun(settings = {}) {
  site = await new QuizSite(settings).addQuiz(LONG);
  await site.start();
  return site.accepted(answers(LONG / 2, LONG), "Long");
}

const whenScoring = (id: string) =>
  expect
    .poll(() => site.rows(`SELECT status FROM Run WHERE id = '${id}'`), { intervals: [10] })
    .toEqual([{ status: "scoring" }]);

test("stops and restarts in the middle of a run are not held against it", async () => {
  const id = await startLongRun();
  for (const name of ["SIGTERM", "SIGKILL", "SIGINT", "SIGKILL"] as const) {
    await whenScoring(id);
    // Frozen, the worker cannot finish before the stop arrives.
    const worker = site.freezeWorker();
    await site.stop(name);
    signal(worker, "SIGCONT");
    await site.start();
    expect(site.rows("SELECT crashes FROM Run")).toEqual([{ crashes: 0 }]);
  }
  expect(await site.outcome(id)).toBe(0.5);
  expect(site.rows("SELECT id FROM Scoring")).toHaveLength(1);
});

test("a run that never ends lets others pass, and fails at the limit", async () => {
  const stuck = await startLongRun({ MEMBOARD_RUN_MINUTES: "0.4" });
  await whenScoring(stuck);
  site.freezeWorker();
  expect(await site.outcome(await site.accepted(answers(3), "Next"))).toBe(0.3);
  expect((await site.run(stuck)).status).toBe("scoring");
  expect(await site.outcome(stuck)).toMatch(/past the limit of 0.4 minutes/);
  expect(await site.outcome(await site.accepted(answers(4), "After"))).toBe(0.4);
});

test("a run that exhausts its worker's memory fails with that reason, and the next is scored", async () => {
  site = await new QuizSite({ NODE_OPTIONS: "--max-old-space-size=200" }).addQuiz();
  await site.start();
  const greedy = await site.accepted(`${answers(1)}{"task": "q0", "answer": [${"{},".repeat(6e6)}{}]}\n`, "Greedy");
  expect(await site.outcome(await site.accepted(answers(3), "Next"))).toBe(0.3);
  expect(await site.outcome(greedy)).toMatch(/3 tries: its worker ran out of memory/);
});
