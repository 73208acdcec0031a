import { expect, test } from "vitest";
import { Benchmark } from "@/lib/core/benchmarks";
import { VISITOR } from "@/lib/site/auth/access";
import { listingsOf } from "@/lib/site/queries/board-contenders";
import { findRun, requireRun } from "@/lib/site/queries/run";
import { saveBenchmark } from "@/lib/site/store/benchmarks";
import { catalog } from "@/lib/site/store/catalog";
import { newViewer, owner, submitFiles, workOffQueue } from "@/lib/testing/community";
import { QUIZ, quizRun } from "@/lib/testing/quiz";
import { eachWithStore, runRow } from "@/lib/testing/store";
import { changeRun, deleteOwnRun, runSettings } from "./change-run";

eachWithStore();

const onBoard = async () => (await listingsOf(VISITOR, "quiz", "main")).map(({ run }) => run);

test("withdrawing a run revokes its link", async () => {
  const id = await submitFiles(quizRun("A", 7), { publish: false });
  await changeRun(owner, id, { shared: true, published: true });
  const guest = { user: null, shares: [(await runRow(id)).shareToken] };
  await changeRun(owner, id, { published: false });
  expect(await findRun(guest, id)).toBeNull();
});

test("an unreadable upload is not published", async () => {
  const id = await submitFiles({ "private name.txt": "no results" }, { publish: true });
  expect(await findRun(VISITOR, id)).toBeNull();
  expect(runSettings(await requireRun(owner, id))).toMatchObject({ status: "failed", visibility: "private" });
});

test("corrections of different fields at once are all kept", async () => {
  const id = await submitFiles(quizRun("A", 7));
  const fields = { system: "S", reasoner: "R", judge: "J", organization: "O" };
  await Promise.all(
    Object.entries(fields).map(([name, value]) => changeRun(owner, id, { declared: { [name]: value } })),
  );
  expect((await runRow(id)).declared).toEqual(fields);
});

test.each([
  ["withdrawn", (id) => changeRun(owner, id, { published: false })],
  ["hidden", async (id) => changeRun(await newViewer("boss", "admin"), id, { hidden: true })],
  ["deleted", (id) => deleteOwnRun(owner, id)],
  ["moved to another benchmark", (id) => changeRun(owner, id, { declared: { benchmark: "none-here" } })],
])("a superseded run is back on the board once its successor is %s, and the history says why", async (_, remove) => {
  const [a, b] = [await submitFiles(quizRun("A", 7)), await submitFiles(quizRun("B", 8))];
  await changeRun(owner, a, { supersededBy: b });
  await remove(b);
  await workOffQueue();
  expect(await onBoard()).toEqual([a]);
  expect(await catalog().historyEvent.findFirst({ where: { runId: a, kind: "restored" } })).toMatchObject({
    isPublic: true,
    summary: "put “A” back on the boards, since the run that superseded it has left them",
  });
});

test("withdrawing the middle of three runs leaves the first superseded by the last", async () => {
  const [a, b, c] = [
    await submitFiles(quizRun("A", 7)),
    await submitFiles(quizRun("B", 8)),
    await submitFiles(quizRun("C", 9)),
  ];
  await changeRun(owner, a, { supersededBy: b });
  await changeRun(owner, b, { supersededBy: c });
  await changeRun(owner, b, { published: false });
  expect([await onBoard(), (await runRow(a)).supersededById]).toEqual([[c], c]);
});

test("a new definition cannot drop a track that has runs", async () => {
  const renamed = Benchmark.parse({ ...QUIZ, tracks: [{ ...QUIZ.tracks[0], id: "other" }] });
  const id = await submitFiles(quizRun("A", 7));
  await expect(saveBenchmark(renamed)).rejects.toThrow('lacks the track "main", which has runs');
  await deleteOwnRun(owner, id);
  await saveBenchmark(renamed);
});
