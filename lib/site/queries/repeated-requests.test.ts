import { expect, test, vi } from "vitest";
import { Benchmark } from "@/lib/core/benchmarks";
import { VISITOR } from "@/lib/site/auth/access";
import { attemptCount } from "@/lib/site/store/attempts";
import { saveBenchmark } from "@/lib/site/store/benchmarks";
import { catalog, catalogFile } from "@/lib/site/store/catalog";
import { withCopy } from "@/lib/site/store/catalog-copy";
import { SqliteQueries } from "@/lib/site/store/engines/sqlite-queries";
import { reportProgress, requeue, takeJob } from "@/lib/site/store/queue";
import { markAlive } from "@/lib/site/store/workers";
import { newViewer, owner, submitFiles } from "@/lib/testing/community";
import { hasEngines } from "@/lib/testing/engines";
import { QUIZ, quizRun } from "@/lib/testing/quiz";
import { eachWithStore } from "@/lib/testing/store";
import { requireBoard } from "./board";
import { boardDirectory } from "./board-directory";
import { familyBoards } from "./board-overviews";
import { boardReply } from "./board-reply";
import { explore } from "./exploration";
import { otherRunsOn } from "./other-runs";
import { rivalsOf } from "./rivals";
import { requireRun } from "./run";
import { runReply } from "./run-reply";
import { standingsOf } from "./standing";
import { storageView } from "./storage";
import { ownAccount } from "./users";

eachWithStore();

/** The rows that each query of the catalog returns during some work, in no order. */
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
  return rows.sort();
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
  // Revisions are read past Prisma's client, and nothing else is read again.
  expect([few.again, many.again]).toEqual([[], []]);
});

test.skipIf(hasEngines)("a request about one run, board or user goes through no whole table", async () => {
  const id = await submitFiles(quizRun("A", 5));
  const queries = vi.spyOn(SqliteQueries.prototype, "queryRaw");
  const run = await requireRun(owner, id);
  const task = { track: "main", id: "q0" };
  await Promise.all([boardFor(owner), boardDirectory(4), standingsOf(owner, run), runReply(owner, run)]);
  await Promise.all([otherRunsOn(run, task), rivalsOf(owner, await explore(run, { task: task.id }))]);
  await Promise.all([ownAccount(owner), storageView("owner"), attemptCount("owner", "quiz")]);
  const plans = await withCopy(catalogFile(), (db) =>
    queries.mock.calls.flatMap(([{ sql, args }]) => db.prepare(`EXPLAIN QUERY PLAN ${sql}`).all(args.map(String))),
  );
  queries.mockRestore();
  // Only admins add keys and benchmarks, and "sub" is what a count has just found.
  const isLarge = (step: string) => !/KeyVersion|SiteBenchmark|_revision|sub$/.test(step);
  expect(plans.map(({ detail }) => detail).filter((step) => step.startsWith("SCAN") && isLarge(step))).toEqual([]);
  expect(plans.length).toBeGreaterThan(50);
});

test("members share the public's board, unless they have a private run of its benchmark", async () => {
  const [member, admin] = [await newViewer("member"), await newViewer("admin", "admin")].map(({ user }) => ({ user }));
  await submitFiles(quizRun("Public", 5));
  await submitFiles(quizRun("Draft", 6), { publish: false });
  expect(await systemsFor(owner)).toEqual(["Draft", "Public"]);
  for (const viewer of [VISITOR, member, admin]) expect(await systemsFor(viewer)).toEqual(["Public"]);
  expect(await boardFor(member)).toBe(await boardFor(VISITOR));
});

test("members who own no run share the public's view of one, until they own one", async () => {
  const member = { user: (await newViewer("member")).user };
  const [open, draft] = [
    await submitFiles(quizRun("Public", 5)),
    await submitFiles(quizRun("Draft", 6), { publish: false }),
  ];
  expect(await requireRun(member, open)).toBe(await requireRun(VISITOR, open));
  await expect(requireRun(member, draft)).rejects.toThrow("no such run");
  await catalog().run.update({ where: { id: draft }, data: { ownerId: member.user.id } });
  expect(await requireRun(member, draft)).toMatchObject({ canManage: true });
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
