import { expect, test } from "vitest";
import { Benchmark } from "@/lib/core/benchmarks";
import { VISITOR } from "@/lib/site/auth/access";
import { saveBenchmark } from "@/lib/site/store/benchmarks";
import { catalog } from "@/lib/site/store/catalog";
import { reportProgress, requeue, takeJob } from "@/lib/site/store/queue";
import { markAlive } from "@/lib/site/store/workers";
import { newViewer, owner, submitFiles } from "@/lib/testing/community";
import { QUIZ, quizRun } from "@/lib/testing/quiz";
import { eachWithStore } from "@/lib/testing/store";
import { requireBoard } from "./board";
import { boardDirectory } from "./board-directory";
import { familyBoards } from "./board-overviews";
import { boardReply } from "./board-reply";
import { requireRun } from "./run";
import { standingsOf } from "./standing";

eachWithStore();

/** The rows that each query of the catalog returns during some work. */
async function rowsRead(work: () => Promise<unknown>) {
  const [plain, rows] = [catalog(), []];
  const $allOperations = async ({ args, query }) => {
    const result = await query(args);
    rows.push([result].flat().length);
    return result;
  };
  globalThis.memboardCatalog = plain.$extends({ query: { $allOperations } });
  await work().finally(() => {
    globalThis.memboardCatalog = plain;
  });
  return rows;
}

const boardFor = (viewer) => requireBoard(viewer, { benchmark: "quiz", track: "main" }, {});
const systemsFor = async (viewer) => boardReply(await boardFor(viewer)).rows.map(({ system }) => system);

test("a repeated request reads as little with six runs as with two", async () => {
  await saveBenchmark(Benchmark.parse({ ...QUIZ, tracks: [{ ...QUIZ.tracks[0], family: "recall" }] }));
  const run = await submitFiles(quizRun("First", 5));
  await submitFiles(quizRun("Draft", 6), { publish: false });
  const visit = async () => {
    await boardDirectory(4);
    for (const viewer of [VISITOR, owner]) {
      await boardFor(viewer);
      expect(await familyBoards(viewer, "recall")).toHaveLength(1);
      await standingsOf(viewer, await requireRun(viewer, run));
    }
  };
  const twice = async () => {
    const first = await rowsRead(visit);
    await markAlive("worker");
    return { first, again: await rowsRead(visit) };
  };
  const few = await twice();
  for (let right = 0; right < 4; right++) await submitFiles(quizRun(`System ${right}`, right));
  const many = await twice();
  expect(Math.max(...many.first)).toBeGreaterThanOrEqual(6);
  expect(many.again).toEqual(few.again);
  expect(new Set(many.again)).toEqual(new Set([1]));
});

test("members share the public's board, unless they have a private run on the site", async () => {
  const [member, admin] = [await newViewer("member"), await newViewer("admin", "admin")].map(({ user }) => ({ user }));
  await submitFiles(quizRun("Public", 5));
  await submitFiles(quizRun("Draft", 6), { publish: false });
  expect(await systemsFor(owner)).toEqual(["Draft", "Public"]);
  for (const viewer of [VISITOR, member, admin]) expect(await systemsFor(viewer)).toEqual(["Public"]);
  expect(await boardFor(member)).toBe(await boardFor(VISITOR));
});

test("a withdrawn run leaves the board, the home page and its rivals' ranks at once", async () => {
  const [kept, withdrawn] = [await submitFiles(quizRun("Kept", 5)), await submitFiles(quizRun("Withdrawn", 6))];
  const seen = async () => [
    await systemsFor(VISITOR),
    (await boardDirectory(4))[0].tracks[0].top.length,
    (await standingsOf(VISITOR, await requireRun(VISITOR, kept)))[0].ranking.of,
    await requireRun(VISITOR, withdrawn).then(Boolean, () => false),
  ];
  expect(await seen()).toEqual([["Withdrawn", "Kept"], 2, 2, true]);
  await catalog().run.update({ where: { id: withdrawn }, data: { withdrawnAt: new Date() } });
  expect(await seen()).toEqual([["Kept"], 1, 1, false]);
});

test("a run's progress is always the latest", async () => {
  const id = await submitFiles(quizRun("A", 5));
  await requeue({ id });
  const job = await takeJob();
  for (const recordsRead of [1000, 2000]) {
    await reportProgress(job, recordsRead);
    expect(await requireRun(VISITOR, id)).toMatchObject({ status: "scoring", recordsRead });
  }
});
