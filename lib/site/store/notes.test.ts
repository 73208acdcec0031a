import { expect, test } from "vitest";
import { addKeyFile } from "@/lib/site/commands/add-key";
import { changeRun } from "@/lib/site/commands/change-run";
import { notesOf } from "@/lib/site/queries/notes";
import { episodeOnceAt, taskOnceAt } from "@/lib/site/queries/old-addresses";
import { packOf } from "@/lib/site/queries/pack";
import { requireRun } from "@/lib/site/queries/run";
import { addKeyVersion, owner, submitFiles, workOffQueue } from "@/lib/testing/community";
import * as locomo from "@/lib/testing/locomo";
import { quizKey, quizRun } from "@/lib/testing/quiz";
import { eachWithStore, runRow } from "@/lib/testing/store";
import { catalog } from "./catalog";
import { saveNote } from "./notes";
import { addressOfRow } from "./same-task";

eachWithStore();

const addresses = async (id: string) => [...(await packOf(await requireRun(owner, id))).rows()].map(addressOfRow);
const note = (runId: string, address: object, text: string) => saveNote({ runId, ...address, cause: null, text });
const textsByTask = async (id: string, scoring?: string) =>
  Object.fromEntries((await notesOf(await requireRun(owner, id, scoring))).map(({ task, text }) => [task, text]));

const rows = locomo.rows(({ gold, said }) => ({ answer: gold, response: said }));
const submitLocomo = () => submitFiles({ "results.json": { 0: rows.slice(0, 3), 1: rows.slice(3) } });

async function addLocomoKey() {
  await addKeyFile("locomo", { location: locomo.key(), name: "locomo10.json" });
  await workOffQueue();
}

test("notes and old addresses follow their tasks to the ids that a key brings", async () => {
  const id = await submitLocomo();
  const [before, { currentId: older }] = [await addresses(id), await runRow(id)];
  for (const [n, address] of before.entries()) await note(id, address, `note ${n}`);
  const { episode } = [...(await packOf(await requireRun(owner, id))).rows()][4];
  await addLocomoKey();
  const ids = ["conv-01#0", "conv-01#1", "conv-01#2", "conv-02#0", "conv-02#1"];
  expect(before.map(({ task }) => task)).not.toEqual(ids);
  expect(await textsByTask(id)).toEqual(Object.fromEntries(ids.map((task, n) => [task, `note ${n}`])));
  expect((await textsByTask(id, older))[before[1].task]).toBe("note 1");
  const run = await requireRun(owner, id);
  expect(await taskOnceAt(run, { task: before[4].task })).toEqual({ track: "qa", task: "conv-02#1", trial: 0 });
  expect(await taskOnceAt(run, { task: "never there" })).toBeNull();
  expect(await episodeOnceAt(run, episode)).toBe("conv-02");
});

test("a note that 0.1.0 orphaned comes back, beside one that was written since, and can be removed", async () => {
  const id = await submitLocomo();
  const [[old], { current }] = [await addresses(id), await runRow(id)];
  await addLocomoKey();
  const moved = { ...old, task: "conv-01#0" };
  await catalog().taskNote.createMany({
    data: [
      { runId: id, ...old, cause: "stale", text: "Orphaned.", updatedAt: current.createdAt },
      { runId: id, ...moved, text: "Written again." },
    ],
  });
  expect(await notesOf(await requireRun(owner, id), moved.task)).toMatchObject([
    { cause: "stale", text: "Orphaned.\n\nWritten again." },
  ]);
  await note(id, moved, "");
  expect(await textsByTask(id)).toEqual({});
});

test("a note follows its task to the track that is declared", async () => {
  const id = await submitFiles({ "out.jsonl": [{ question_id: "a1", hypothesis: "a cat" }] });
  await note(id, { track: "undeclared", task: "a1", trial: 0 }, "Mine.");
  await changeRun(owner, id, { declared: { track: "s" } });
  await workOffQueue();
  expect(await catalog().taskNote.findMany()).toMatchObject([{ track: "s", task: "a1", text: "Mine." }]);
});

test("a note on a task that leaves the key goes to no task that looks alike, and returns with its own", async () => {
  const alike = quizKey().map((task) => ({ ...task, question: "Which word?" }));
  await addKeyVersion(alike, false);
  const id = await submitFiles(quizRun("A", 0, 3));
  await note(id, { track: "main", task: "q3", trial: 0 }, "Mine.");
  await addKeyVersion(alike.toSpliced(3, 1), false);
  expect(await textsByTask(id)).toEqual({});
  await addKeyVersion(alike, false);
  expect(await textsByTask(id)).toEqual({ q3: "Mine." });
});

test("an admin's note under a hidden key stays behind when the owner declares another benchmark", async () => {
  await addKeyVersion();
  const id = await submitFiles(quizRun("A", 0, 40));
  await note(id, { track: "main", task: "q3", trial: 0 }, "The gold is word3.");
  await changeRun(owner, id, { declared: { benchmark: "none-here" } });
  await workOffQueue();
  expect((await requireRun(owner, id)).scoring.canSeeTasks).toBe(true);
  expect(await textsByTask(id)).toEqual({});
});
