import { expect, test } from "vitest";
import { VISITOR } from "@/lib/site/auth/access";
import { addKeyVersion, submitFiles } from "@/lib/testing/community";
import { quizKey, quizRun } from "@/lib/testing/quiz";
import { eachWithStore } from "@/lib/testing/store";
import { otherRunsOn } from "./other-runs";
import { requireRun } from "./run";

eachWithStore();

test("a task's record over other runs counts only public ones, and only once there are three", async () => {
  await addKeyVersion(quizKey(10), false);
  const own = await requireRun(VISITOR, await submitFiles(quizRun("Own", 1)));
  const on = (id) => otherRunsOn(own, { track: "main", id });
  for (const right of [3, 5]) await submitFiles(quizRun(`Has ${right}`, right));
  await submitFiles(quizRun("Private", 10), { publish: false });
  expect(await on("q6")).toBeNull();
  await submitFiles(quizRun("Has 8", 8));
  expect([await on("q2"), await on("q6")]).toEqual([
    { runs: 3, failed: 0 },
    { runs: 3, failed: 2 },
  ]);
});
