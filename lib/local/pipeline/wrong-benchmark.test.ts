import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { scoreLocally } from "./score-local";

const locomo = (tasks: number) => ({
  "results.json": {
    0: Array.from({ length: tasks }, (_, n) => ({
      question: `Word ${n}?`,
      answer: `word${n}`,
      response: "no idea",
      category: "4",
    })),
  },
});
const scoreAs = (files: Record<string, unknown>, declared: object) =>
  scoreLocally({ path: folderWith(files), declared });

test("a run of one benchmark that is declared as another is refused", async () => {
  await expect(scoreAs(locomo(20), { benchmark: "longmemeval" })).rejects.toThrow(
    "declared as LongMemEval, but looks like a run of LoCoMo",
  );
  await expect(scoreAs(locomo(501), { benchmark: "longmemeval", track: "s" })).rejects.toThrow(
    "it has 501 tasks, and LongMemEval has 500",
  );
});

test("a declared benchmark stands where the files fit it, or name no other", async () => {
  const plain = { "answers.csv": "task,answer,gold\n1,a cat,a newt\n" };
  for (const [files, track] of [
    [locomo(20), "s"],
    [plain, undefined],
  ]) {
    const [{ report }] = await scoreAs(files, { benchmark: "longmemeval", track });
    expect(report.benchmark).toBe("longmemeval");
  }
});
