import { expect, test } from "vitest";
import { bodyAt } from "@/lib/site/api/body";
import { RunsQuery } from "@/lib/site/api/runs";
import { VISITOR } from "@/lib/site/auth/access";
import { requireBoard } from "@/lib/site/queries/board";
import { boardReply } from "@/lib/site/queries/board-reply";
import { eventLog, publicHistory } from "@/lib/site/queries/history";
import { findRun } from "@/lib/site/queries/run";
import { listRuns } from "@/lib/site/queries/run-list";
import { attemptCount } from "@/lib/site/store/attempts";
import { catalog } from "@/lib/site/store/catalog";
import { requeueOutdated } from "@/lib/site/store/queue";
import { addKeyVersion, newViewer, owner, submitFiles, workOffQueue } from "@/lib/testing/community";
import { folderWith } from "@/lib/testing/files";
import { quizKey, quizRun } from "@/lib/testing/quiz";
import { eachWithStore, runRow } from "@/lib/testing/store";
import { changeRun, deleteOwnRun } from "./change-run";
import { submitRun } from "./submit-run";

eachWithStore();

const rows = async () => boardReply(await requireBoard(VISITOR, { benchmark: "quiz", track: "main" }, {})).rows;
const ranked = async () => (await rows()).filter(({ rank }) => rank).map(({ system }) => system);
const history = async () => (await publicHistory(VISITOR, { page: 1 })).rows.map(({ summary }) => summary).reverse();

test("a run whose scores are null or NaN never ranks", async () => {
  await submitFiles(quizRun("Honest", 3));
  for (const value of ["null", "NaN", '"n/a"']) {
    const results = quizKey().map(({ task }) => `{"task": "${task}", "reward": ${value}, "verdict": ${value}}\n`);
    await submitFiles({ ...quizRun(value, 0), "results.jsonl": results.join("") });
  }
  expect(await ranked()).toEqual(["Honest"]);
});

test("sending a withdrawn or deleted run again restores its contender, and the history keeps each turn", async () => {
  const id = await submitFiles(quizRun("A", 7));
  await changeRun(owner, id, { published: false });
  expect([await ranked(), await findRun(VISITOR, id)]).toEqual([[], null]);
  await submitFiles(quizRun("A", 7), { publish: false });
  expect(await ranked()).toEqual([]);
  expect(await submitFiles(quizRun("A", 7))).toBe(id);
  expect(await ranked()).toEqual(["A"]);
  await deleteOwnRun(owner, id);
  await submitFiles(quizRun("A", 7));
  expect(await ranked()).toEqual(["A"]);
  const name = "“A” (main 70.0%, synthetic)";
  expect(await history()).toEqual([`withdrew ${name}`, `published ${name} again`, `deleted ${name}`]);
});

test("a superseded run leaves the board, stays open, and cannot supersede its successor", async () => {
  const [first, second] = [await submitFiles(quizRun("A", 5)), await submitFiles(quizRun("B", 6))];
  const draft = await submitFiles(quizRun("Draft", 9), { publish: false });
  const foreign = await submitFiles(quizRun("C", 1), { viewer: await newViewer("other") });
  for (const supersededBy of [first, draft, foreign, "none"])
    await expect(changeRun(owner, first, { supersededBy })).rejects.toMatchObject({ kind: "conflict" });
  await changeRun(owner, first, { supersededBy: second });
  await expect(changeRun(owner, second, { supersededBy: first })).rejects.toMatchObject({ kind: "conflict" });
  expect(await ranked()).toEqual(["B", "C"]);
  expect(await findRun(VISITOR, first)).not.toBeNull();
  expect(await history()).toEqual(["superseded “A” (main 50.0%, synthetic) with “B” (main 60.0%, synthetic)"]);
});

test("a correction is public once the run is, while a private run shows only in the count of attempts", async () => {
  const draft = await submitFiles(quizRun("Draft", 2), { publish: false });
  await changeRun(owner, draft, { declared: { system: "Still a draft" } });
  await deleteOwnRun(owner, draft);
  const id = await submitFiles(quizRun("A", 8, 8), { declared: { judge: "j" } });
  expect(await ranked()).toEqual([]);
  await changeRun(owner, id, { declared: { judge: null, countMissingAsWrong: true } });
  await workOffQueue();
  expect((await rows())[0].metrics.score.value).toBe(0.8);
  expect(await history()).toEqual([
    "corrected “A” (main 100.0%, synthetic): judge is as the files say; missing tasks count as wrong",
  ]);
  expect(await attemptCount("owner", "quiz")).toBe(2);
  expect((await eventLog(await newViewer("boss", "admin"), { q: "DRAFT", page: 1 })).total).toBe(2);
});

test("a hidden run leaves the history with no name, and its owner can neither show it nor share it", async () => {
  const admin = await newViewer("boss", "admin");
  const id = await submitFiles(quizRun("Rude name", 5));
  await changeRun(owner, id, { published: false, shared: true });
  const holder = { user: null, shares: [(await runRow(id)).shareToken] };
  expect((await findRun(holder, id)).shareUrl).toBeNull();
  await changeRun(admin, id, { hidden: true });
  await expect(changeRun(owner, id, { hidden: false, published: true })).rejects.toMatchObject({ kind: "forbidden" });
  await changeRun(owner, id, { published: true });
  expect([await findRun(holder, id), await ranked(), await history()]).toEqual([null, [], ["hid a run"]]);
  await deleteOwnRun(owner, id);
  expect(await history()).toEqual(["hid a run"]);
});

test("an owner chooses among fitting baselines, and a refused part undoes the whole change", async () => {
  const other = await newViewer("other");
  const baseline = (reasoner: string) =>
    submitFiles(quizRun("None", 2), { viewer: other, declared: { baseline: "no-memory", reasoner } });
  const [fitting, unfit] = [await baseline("m"), await baseline("another")];
  const id = await submitFiles(quizRun("A", 7), { declared: { reasoner: "m" } });
  await expect(changeRun(owner, id, { published: false, baselineRun: unfit })).rejects.toThrow("same reasoner");
  expect((await rows())[0]).toMatchObject({ system: "A", gainOver: null });
  await changeRun(owner, id, { baselineRun: fitting });
  expect((await rows())[0].metrics.score.gain.value).toBeCloseTo(0.5);
});

test("a reference loses its mark when its owner declares it to be something else", async () => {
  const id = await submitFiles(quizRun("None", 2), { declared: { baseline: "no-memory", reasoner: "small" } });
  await changeRun(await newViewer("boss", "admin"), id, { reference: true });
  expect((await runRow(id)).isReference).toBe(true);
  await changeRun(owner, id, { declared: { reasoner: "large" } });
  expect((await runRow(id)).isReference).toBe(false);
});

test("the list finds public runs by words in any case, and one's own in any state", async () => {
  await submitFiles(quizRun("Graph Notes", 5), { declared: { reasoner: "Tiny" } });
  await submitFiles(quizRun("Graph Draft", 5), { publish: false });
  await submitFiles({ "run.txt": "not a result" });
  const found = async (viewer, query) =>
    (await listRuns(viewer, RunsQuery.parse(query))).rows.map(({ system }) => system);
  expect(await found(VISITOR, {})).toEqual(["Graph Notes"]);
  expect(await found(VISITOR, { q: "tiny GRAPH" })).toEqual(["Graph Notes"]);
  expect(await found(VISITOR, { q: "draft" })).toEqual([]);
  expect(await found(owner, { mine: "true" })).toEqual(["run.tar", "Graph Draft", "Graph Notes"]);
  expect(await found(owner, { mine: "true", page: "2" })).toEqual([]);
});

test("a run that copies the gold, known errors included, is flagged", async () => {
  const key = quizKey(30).map((task, n) => ({
    ...task,
    gold: `the long answer number ${n}`,
    excluded: n < 3 ? "wrong" : undefined,
  }));
  await addKeyVersion(key, false);
  const id = await submitFiles({
    ...quizRun("Copy", 0),
    "results.jsonl": key.map(({ task, gold }) => ({ task, answer: gold })),
  });
  const { report } = (await findRun(VISITOR, id)).scoring;
  expect(report.findings.map(({ code }) => code).sort()).toEqual(["above-ceiling", "copies-gold"]);
  expect(JSON.stringify([report, await rows()])).not.toMatch(/reproduced|verified/i);
});

const twoRuns = Object.fromEntries(
  ["A", "B"].flatMap((system) => Object.entries(quizRun(system, 5)).map(([name, file]) => [`${system}/${name}`, file])),
);

test("an upload that is withdrawn while it waits publishes none of its runs", async () => {
  const body = { bytes: (await bodyAt(folderWith(twoRuns))).stream };
  const id = await submitRun(owner, { filename: "runs.tar", body, declared: {}, publish: true });
  await changeRun(owner, id, { published: false });
  await workOffQueue();
  expect([await catalog().run.count({ where: { status: "ready" } }), await rows()]).toEqual([2, []]);
});

test("sending an upload again brings back a deleted run whose sibling was kept", async () => {
  await deleteOwnRun(owner, await submitFiles(twoRuns));
  expect((await runRow(await submitFiles(twoRuns))).current.system).toBe("A");
});

test("runs that older rules graded are scored again, once", async () => {
  const id = await submitFiles(quizRun("A", 7));
  await catalog().scoring.updateMany({ data: { scorerVersion: 0 } });
  expect(await requeueOutdated()).toBe(1);
  await workOffQueue();
  expect([(await runRow(id)).scorings.length, await requeueOutdated()]).toEqual([2, 0]);
});

test("verdicts on a rule-graded track rank only beside those of the same named judge", async () => {
  await addKeyVersion(quizKey().with(0, { ...quizKey()[0], grader: "judge" }), false);
  for (const [system, judge] of [
    ["A", "strict"],
    ["B", "lenient"],
    ["C", undefined],
  ]) {
    const files = quizRun(system, 7);
    Object.assign(files["results.jsonl"][0], { verdict: true });
    await submitFiles(files, { declared: { judge } });
  }
  const ranks = Object.fromEntries((await rows()).map(({ system, rank }) => [system, rank]));
  expect(ranks).toEqual({ A: { best: 1, worst: 1 }, B: { best: 1, worst: 1 }, C: null });
});
