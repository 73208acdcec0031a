import { expect, test } from "vitest";
import { scoreJob } from "@/lib/site/worker/score-job";
import { drainQueue } from "@/lib/site/worker/worker";
import { quizKey } from "@/lib/testing/quiz";
import { addQuizKey, eachWithStore, runRow, scoreOf, uploadFiles, uploadQuiz } from "@/lib/testing/store";
import { catalog } from "./catalog";
import { queueDepth, takeJob } from "./queue";
import { SANDBOX_OWNER } from "./sandbox-owner";
import { markAlive, reclaimWork, retireWorker } from "./workers";

eachWithStore();

const CRASH = { kind: "crashed", reason: "its worker ran out of memory" };

test("workers that ask at once each get a run of their own", async () => {
  const ids = [await uploadQuiz("A", 1), await uploadQuiz("B", 2), await uploadQuiz("C", 3)];
  const jobs = await Promise.all(["a", "b", "c", "d", "e"].map((worker) => takeJob(worker)));
  expect(jobs.flatMap((job) => job?.id ?? []).sort()).toEqual(ids.sort());
  expect(await queueDepth()).toBe(3);
});

test("a worker that was given up on cannot commit, so the run is scored once", async () => {
  const id = await uploadQuiz("A", 6);
  const stale = await takeJob("silent");
  await reclaimWork();
  const fresh = await takeJob("other");
  await scoreJob(stale);
  expect(await runRow(id)).toMatchObject({ status: "scoring", scorings: [] });
  await scoreJob(fresh);
  await scoreJob(stale);
  expect((await runRow(id)).scorings).toHaveLength(1);
  expect(await scoreOf(id)).toBe(0.6);
});

test("a worker keeps its run while its heartbeat lasts", async () => {
  const id = await uploadQuiz("A", 6);
  await markAlive("busy");
  await takeJob("busy");
  await reclaimWork();
  expect((await runRow(id)).status).toBe("scoring");
  await reclaimWork(new Date());
  expect((await runRow(id)).status).toBe("queued");
});

test("stops and restarts are not counted against a run", async () => {
  const id = await uploadQuiz("A", 6);
  for (let round = 0; round < 4; round++) {
    await takeJob("stopped");
    await retireWorker("stopped", { kind: "stopped" });
    await takeJob("vanished");
    await reclaimWork();
  }
  expect(await runRow(id)).toMatchObject({ status: "queued", crashes: 0, lease: 8 });
});

test("a run that crashes its worker goes to the back, fails the third time, and is retried when sent again", async () => {
  const [bad, good] = [await uploadQuiz("Bad", 1), await uploadQuiz("Good", 9)];
  await takeJob("w");
  await retireWorker("w", CRASH);
  await scoreJob(await takeJob("w"));
  expect(await scoreOf(good)).toBe(0.9);
  for (const _ of [2, 3]) {
    expect((await takeJob("w")).id).toBe(bad);
    await retireWorker("w", CRASH);
  }
  expect((await runRow(bad)).failure).toMatchObject({
    serverFault: true,
    message: expect.stringMatching(/3 tries.*memory/),
  });
  expect(await uploadQuiz("Bad", 1)).toBe(bad);
  await drainQueue();
  expect(await scoreOf(bad)).toBe(0.1);
});

test("an unreadable upload fails at once, with its place", async () => {
  const id = await uploadFiles({
    "manifest.json": { format: "memboard/1", system: "A" },
    "results.jsonl": '{"task":"q0"}\n{oops\n',
  });
  await drainQueue();
  expect(await runRow(id)).toMatchObject({ status: "failed", failure: { serverFault: false, line: 2 } });
});

test("a key added during scoring wins, and new uploads go before runs that are scored again", async () => {
  const old = await uploadQuiz("Old", 5);
  await drainQueue();
  const caught = await uploadQuiz("Caught", 5);
  const job = await takeJob("w");
  await addQuizKey(quizKey().map((task, n) => (n === 9 ? { ...task, gold: "no idea" } : task)));
  await scoreJob(job);
  expect((await runRow(caught)).scorings).toEqual([]);
  expect(await scoreOf(old)).toBe(0.5);
  const next = await takeJob("w");
  expect(next.id).toBe(caught);
  await scoreJob(next);
  await drainQueue();
  expect([await scoreOf(old), await scoreOf(caught)]).toEqual([0.6, 0.6]);
});

test("a user's upload goes before the runs that a new site seeds", async () => {
  const [seeded, own] = [await uploadQuiz("Seeded", 5), await uploadQuiz("Own", 5)];
  await catalog().user.create({ data: SANDBOX_OWNER });
  await catalog().run.update({ where: { id: seeded }, data: { ownerId: SANDBOX_OWNER.id } });
  expect([(await takeJob("w")).id, (await takeJob("w")).id]).toEqual([own, seeded]);
});
