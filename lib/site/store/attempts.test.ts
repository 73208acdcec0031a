import { beforeEach, expect, test } from "vitest";
import { changeRun, deleteOwnRun } from "@/lib/site/commands/change-run";
import { scoreJob } from "@/lib/site/worker/score-job";
import { addKeyVersion, newViewer, owner, submitFiles, workOffQueue } from "@/lib/testing/community";
import { quizKey, quizRun } from "@/lib/testing/quiz";
import { eachWithStore, runRow, uploadFiles } from "@/lib/testing/store";
import { attemptCount, quotaOf } from "./attempts";
import { catalog } from "./catalog";
import { crashJob, takeJob } from "./queue";

eachWithStore();
beforeEach(async () => {
  await addKeyVersion();
  await quotaOf("quiz").set(2);
});

const run = (right: number) => quizRun(`System ${right}`, right, 40);
const statusOf = async (id: string) => (await runRow(id)).status;
const spent = () => catalog().historyEvent.count({ where: { kind: "charged-attempt" } });

async function redeclare(id: string, declared: object) {
  await changeRun(owner, id, { declared });
  await workOffQueue();
}

test("the quota is five until an admin sets it", async () => {
  expect(await quotaOf("locomo").get()).toBe(5);
});

test("a run past the quota gets no scoring, is told when to come back, and is scored then", async () => {
  await submitFiles(run(1));
  await submitFiles(run(2));
  await catalog().historyEvent.updateMany({ data: { at: new Date("2130-03-01T10:00:30Z") } });
  const late = await submitFiles(run(3));
  expect(await runRow(late)).toMatchObject({ status: "failed", scorings: [] });
  expect((await runRow(late)).failure.message).toContain("Come back on 2130-03-02 at 10:01 UTC.");
  await expect(submitFiles(run(4), { declared: { benchmark: "Quiz" } })).rejects.toMatchObject({
    kind: "too-many",
    retryAt: new Date("2130-03-02T10:01:00Z"),
  });
  await catalog().historyEvent.updateMany({ data: { at: new Date(Date.now() - 86_400_001) } });
  expect(await submitFiles(run(3))).toBe(late);
  expect(await statusOf(late)).toBe("ready");
});

test("runs that wait together, or are scored at once, share one quota", async () => {
  for (const right of [1, 2, 3, 4]) await uploadFiles(run(right));
  const jobs = [await takeJob(), await takeJob(), await takeJob(), await takeJob()];
  await Promise.all(jobs.map(scoreJob));
  expect(await catalog().scoring.count()).toBe(2);
});

test("deleting a run gives nothing back, and it still counts as an attempt", async () => {
  for (const right of [1, 2]) await deleteOwnRun(owner, await submitFiles(run(right), { publish: false }));
  expect(await statusOf(await submitFiles(run(3)))).toBe("failed");
  expect(await attemptCount("owner", "quiz")).toBe(2);
});

test("each run of one upload counts", async () => {
  const many = (...rights: number[]) =>
    Object.fromEntries(rights.flatMap((n) => Object.entries(run(n)).map(([name, file]) => [`${n}/${name}`, file])));
  expect((await runRow(await submitFiles(many(1, 2, 3)))).failure.message).toContain("this upload holds 3");
  expect(await catalog().scoring.count()).toBe(0);
  await submitFiles(many(1, 2));
  expect(await spent()).toBe(2);
});

test("naming another column as the answer costs an attempt, and a new name costs none", async () => {
  const rows = quizKey(40).map(({ task, gold }) => `${task},${gold},wrong,other`);
  const declared = { benchmark: "quiz", taskColumn: "id", answerColumn: "a" };
  const id = await submitFiles({ "run.csv": ["id,a,b,c", ...rows].join("\n") }, { declared });
  await redeclare(id, { answerColumn: "b" });
  await expect(redeclare(id, { answerColumn: "c" })).rejects.toThrow("Come back");
  await redeclare(id, { system: "Renamed" });
  expect(await runRow(id)).toMatchObject({ status: "ready", current: { system: "Renamed" } });
  expect(await spent()).toBe(2);
});

test("runs of no benchmark pay when they are pointed at the hidden key, even all at once", async () => {
  const ids = [];
  for (const right of [1, 2, 3])
    ids.push(await submitFiles({ ...run(right), "manifest.json": { format: "memboard/1" } }));
  expect(await spent()).toBe(0);
  for (const id of ids) await changeRun(owner, id, { declared: { benchmark: "quiz" } });
  await workOffQueue();
  expect(await catalog().scoring.count({ where: { hiddenKey: true } })).toBe(2);
});

test("an unreadable upload and a fault of the server cost nothing", async () => {
  expect(await statusOf(await submitFiles({ ...run(1), "results.jsonl": '{"task": "q0"}\n{broken' }))).toBe("failed");
  const id = await uploadFiles(run(2));
  for (let tries = 0; tries < 3; tries++) await crashJob(await takeJob(), "its worker stopped");
  expect((await runRow(id)).failure.serverFault).toBe(true);
  expect(await spent()).toBe(0);
  await redeclare(id, {});
  expect([await statusOf(id), await spent()]).toEqual(["ready", 1]);
});

test("a new key version costs nothing, but private runs stockpiled under a public key pay", async () => {
  await addKeyVersion(quizKey(40), false);
  for (const right of [1, 2, 3]) await submitFiles(run(right));
  for (const right of [4, 5, 6]) await submitFiles(run(right), { publish: false });
  await addKeyVersion();
  await addKeyVersion(quizKey(41));
  const graded = await catalog().run.findMany({ where: { current: { hiddenKey: true }, status: "ready" } });
  expect([graded.filter(({ publishedAt }) => publishedAt).length, graded.length, await spent()]).toEqual([3, 5, 2]);
});

test("each user has a quota of their own, admins have none, and 0 closes the benchmark", async () => {
  await quotaOf("quiz").set(1);
  await submitFiles(run(1));
  expect(await statusOf(await submitFiles(run(1), { viewer: await newViewer("other") }))).toBe("ready");
  await quotaOf("quiz").set(0);
  expect((await runRow(await submitFiles(run(2)))).failure.message).toContain("closed quiz");
  expect(await statusOf(await submitFiles(run(2), { viewer: await newViewer("boss", "admin") }))).toBe("ready");
});
