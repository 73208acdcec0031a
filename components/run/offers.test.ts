import { expect, test } from "vitest";
import { Finding } from "@/lib/core/bundle";
import { changeRun } from "@/lib/site/commands/change-run";
import { findRun } from "@/lib/site/queries/run";
import { addKeyVersion, owner, submitFiles } from "@/lib/testing/community";
import { quizKey, quizRun } from "@/lib/testing/quiz";
import { addQuizKey, eachWithStore } from "@/lib/testing/store";
import { nextStepOn } from "./finding-step";
import { effectOfPublishing, questionsOn } from "./publish-prompt";

eachWithStore();

const privateRun = async (files) => findRun(owner, await submitFiles(files, { publish: false }));

function stepOnMissing(run) {
  const finding = run.scoring.report.findings.find(({ code }) => code === "missing-tasks");
  return nextStepOn(finding, run);
}

test("an owner is offered to count missing tasks as wrong only where a key names them", async () => {
  await addQuizKey();
  await addKeyVersion(quizKey(40), false);
  expect(stepOnMissing(await privateRun(quizRun("Short", 5, 10)))).toBe("count-as-wrong");
  const keyless = await privateRun({
    "manifest.json": { format: "memboard/1", benchmark: "locomo", system: "Short" },
    "results.jsonl": [{ task: "conv-1#0", track: "qa", answer: "Oslo", gold: "Oslo" }],
  });
  expect(stepOnMissing(keyless)).toBeUndefined();
});

test("the offer does not depend on a remedy's words, and a finding stored by 0.1.0 opens without one", async () => {
  await addQuizKey();
  await addKeyVersion(quizKey(40), false);
  const run = await privateRun(quizRun("Short", 5, 10));
  const { offer, ...older } = run.scoring.report.findings.find(({ code }) => code === "missing-tasks");
  expect(nextStepOn({ ...older, offer, remedy: "Other words." }, run)).toBe("count-as-wrong");
  expect(nextStepOn(Finding.parse(older), run)).toBeUndefined();
});

test("publishing promises no board to a run without a benchmark, and no traces under a hidden key", async () => {
  await addQuizKey();
  await addKeyVersion(quizKey(40), true);
  expect(effectOfPublishing(await privateRun(quizRun("Notes", 5, 40)))).toMatch(
    /on the boards\. Its traces stay closed/,
  );
  const homeless = await privateRun({ "rows.csv": "task,answer,gold\n1,Oslo,Oslo\n" });
  expect(effectOfPublishing(homeless)).toMatch(/under Runs, and makes its traces public/);
});

test("a run that has only its upload's name is asked for one, until it is published", async () => {
  await addQuizKey();
  expect(questionsOn(await privateRun(quizRun("Notes", 5)))).toEqual(["reasoner"]);
  const unnamed = await privateRun(quizRun(undefined, 5));
  expect(questionsOn(unnamed)).toEqual(["system", "reasoner"]);
  await changeRun(owner, unnamed.id, { published: true });
  expect(questionsOn(await findRun(owner, unnamed.id))).toEqual(["reasoner"]);
});
