import { expect, test } from "vitest";
import { VISITOR } from "@/lib/site/auth/access";
import { requireRun } from "@/lib/site/queries/run";
import { catalog, Prisma } from "@/lib/site/store/catalog";
import { keyVersions, versionsByTrack } from "@/lib/site/store/keys";
import { submitFiles, workOffQueue } from "@/lib/testing/community";
import { cutBlob } from "@/lib/testing/damage";
import { folderWith } from "@/lib/testing/files";
import { quizKey, quizRun } from "@/lib/testing/quiz";
import { eachWithStore, runRow, scoreOf } from "@/lib/testing/store";
import { addKeyFile } from "./add-key";
import { excludeTasks } from "./exclude-tasks";

eachWithStore();

const add = (tasks: object[], choices = {}, benchmark = "quiz") =>
  addKeyFile(benchmark, { location: folderWith({ "key.jsonl": tasks }), name: "key.jsonl" }, choices);
const exclude = (ids: string, benchmark = "quiz") =>
  excludeTasks(benchmark, { location: folderWith({ "errata.txt": ids }) });
const corrected = quizKey(40).with(39, { ...quizKey(40)[39], gold: "corrected" });
const onTrack = (track: string) => quizKey(40).map((task) => ({ ...task, task: `${track}-${task.task}`, track }));
const hiddenByTrack = async () =>
  Object.fromEntries([...versionsByTrack(await keyVersions("locomo"))].map(([track, { hidden }]) => [track, hidden]));

test("a hidden key stays hidden through a correction, until an admin makes it public", async () => {
  await add(quizKey(40), { hidden: true });
  const id = await submitFiles(quizRun("A", 30, 40));
  for (const [choices, isOpen] of [
    [{}, false],
    [{ hidden: false }, true],
  ]) {
    await add(corrected, choices);
    await workOffQueue();
    expect((await requireRun(VISITOR, id)).scoring.canSeeTasks).toBe(isOpen);
  }
});

test("each track keeps its own secrecy through an erratum and a new dataset", async () => {
  await add([...onTrack("qa"), ...onTrack("adversarial")], {}, "locomo");
  await add(onTrack("qa"), { hidden: true }, "locomo");
  expect((await exclude("adversarial-q1", "locomo")).message).toBe(
    "Key version 3 of locomo added, with tasks in adversarial (39), and 1 excluded.",
  );
  expect(await hiddenByTrack()).toEqual({ qa: true, adversarial: false });
  const revised = [...onTrack("qa"), ...onTrack("adversarial")].map((task) => ({ ...task, gold: "revised" }));
  expect((await add(revised, {}, "locomo")).message).toMatch(/^Hidden key version 4 .* Key version 5 .* 1 excluded/);
  expect(await hiddenByTrack()).toEqual({ qa: true, adversarial: false });
});

test("a new track is hidden where another is", async () => {
  await add(onTrack("qa"), { hidden: true }, "locomo");
  await add(onTrack("adversarial"), {}, "locomo");
  expect(await hiddenByTrack()).toEqual({ qa: true, adversarial: true });
});

test.each(["the catalog", "the key's file alone"])("errata in %s outlast the dataset until dropped", async (where) => {
  await add(quizKey(40));
  await exclude("q0\nq1");
  if (where !== "the catalog") await catalog().keyVersion.updateMany({ data: { errata: Prisma.DbNull } });
  expect(await add(quizKey(40))).toMatchObject({ isNew: false, version: 3 });
  expect((await add(corrected)).message).toMatch(/main \(38\), and 2 excluded\. Earlier errata still exclude 2/);
  expect((await add(corrected, { dropErrata: true })).message).toMatch(/main \(40\)\.$/);
});

test("a key that could give no score is refused", async () => {
  await expect(add(quizKey().map(({ gold: _, ...task }) => task))).rejects.toThrow("no task has a gold answer");
  await expect(add(quizKey(29), { hidden: true })).rejects.toThrow("only over 30 tasks or more");
  await add(quizKey(30), { hidden: true });
  await expect(exclude("q0")).rejects.toThrow("only over 30 tasks or more");
  expect(await keyVersions("quiz")).toHaveLength(2);
});

test.each([false, true])("a damaged key is the site's fault, and its file repairs it (errata: %s)", async (errata) => {
  await add(quizKey(40));
  if (errata) await exclude("q38\nq39");
  for (const { id } of await keyVersions("quiz")) await cutBlob("keys", id);
  const id = await submitFiles(quizRun("A", 19, 40));
  expect((await runRow(id)).failure).toMatchObject({
    serverFault: true,
    message: expect.stringMatching(/site's copy of key version \d of quiz is lost or damaged/),
  });
  expect(await add(quizKey(40))).toMatchObject({
    isNew: false,
    requeued: 1,
    message: expect.stringContaining("is repaired"),
  });
  await workOffQueue();
  expect(await scoreOf(id)).toBe(errata ? 19 / 38 : 19 / 40);
});
