import { expect, test } from "vitest";
import { submitFiles } from "@/lib/testing/community";
import { quizRun } from "@/lib/testing/quiz";
import { eachWithStore, runRow } from "@/lib/testing/store";
import { openPack } from "./packs";
import { removeRun } from "./remove-run";

eachWithStore();

test("deleting a run closes its pack for every reader, however many opened it at once", async () => {
  const id = await submitFiles(quizRun("A", 5));
  const { currentId } = await runRow(id);
  const packs = await Promise.all([openPack(currentId), openPack(currentId), openPack(currentId)]);
  expect(packs.map((pack) => pack.count({}))).toEqual([10, 10, 10]);
  await removeRun(id);
  for (const pack of packs) expect(() => pack.count({})).toThrow(/not open/);
});
