import { expect, onTestFinished, test } from "vitest";
import { RUN_LIMITS } from "@/lib/local/pipeline/run-limits";
import { addKeyFile } from "@/lib/site/commands/add-key";
import { changeRun } from "@/lib/site/commands/change-run";
import { addRunMemory } from "@/lib/site/commands/run-memory";
import { catalog, Prisma } from "@/lib/site/store/catalog";
import { requeue } from "@/lib/site/store/queue";
import { owner, submitFiles, workOffQueue } from "@/lib/testing/community";
import { eachWithStore, runRow } from "@/lib/testing/store";
import { KAYAK, twoLivesKey, wrongAnswers } from "@/lib/testing/stores";

eachWithStore();

function lowerLimit(name: keyof typeof RUN_LIMITS, most: number) {
  const usual = { ...RUN_LIMITS[name] };
  Object.assign(RUN_LIMITS[name], { most });
  onTestFinished(() => void Object.assign(RUN_LIMITS[name], usual));
}

async function outcomeOf(id: string) {
  await workOffQueue();
  const { status, failure } = await runRow(id);
  return failure?.message ?? status;
}

const TABLE = { "answers.csv": `task,answer,gold,remark\n1,a newt,a newt,${"x".repeat(1_000_000)}\n` };

test("a column that is chosen later is held to the limits", async () => {
  const id = await submitFiles(TABLE);
  await changeRun(owner, id, { declared: { taskColumn: "remark" } });
  expect(await outcomeOf(id)).toContain("past the limit");
});

test("a store that is added later is held to the limits", async () => {
  await addKeyFile("locomo", { location: twoLivesKey(), name: "locomo10.json" });
  const id = await submitFiles({ "results.json": wrongAnswers() });
  lowerLimit("steps", 0);
  await addRunMemory(owner, id, { filename: "mine.txt", body: { bytes: [KAYAK] } });
  expect(await outcomeOf(id)).toContain("0 steps in an episode");
});

test("a run that 0.1.0 accepted past a limit is scored again and renamed, but not read in another way", async () => {
  const [kept, reread] = [await submitFiles(TABLE), await submitFiles(TABLE, { declared: { system: "B" } })];
  await catalog().scoring.updateMany({ data: { declared: Prisma.DbNull } });
  lowerLimit("results", 0);
  await changeRun(owner, reread, { declared: { answerColumn: "remark" } });
  await requeue({ id: kept });
  expect(await outcomeOf(kept)).toBe("ready");
  expect(await outcomeOf(reread)).toContain("0 results in a run");
  await changeRun(owner, kept, { declared: { system: "Renamed" } });
  expect([await outcomeOf(kept), (await runRow(kept)).current.system]).toEqual(["ready", "Renamed"]);
});
