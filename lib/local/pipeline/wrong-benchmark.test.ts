import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { scoreLocally } from "./score-local";

const locomo = (tasks: number, category = "4") => ({
  "results.json": {
    0: Array.from({ length: tasks }, (_, n) => ({
      question: `Word ${n}?`,
      answer: `word${n}`,
      response: "no idea",
      category,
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

test("so is a part of a run, on a track that the declared benchmark has", async () => {
  const declared = { benchmark: "longmemeval", track: "s" };
  await expect(scoreAs(locomo(20), declared)).rejects.toThrow("its tasks test the abilities of LoCoMo");
  const keyOf = (question: (n: number) => string) =>
    folderWith({
      "key.jsonl": Array.from({ length: 20 }, (_, n) => ({
        task: `t${n}`,
        track: "s",
        question: question(n),
        gold: `word${n}`,
      })),
    });
  const path = folderWith(locomo(20));
  await expect(scoreLocally({ path, declared, key: keyOf((n) => `Who came on day ${n}?`) })).rejects.toThrow(
    "the key of LongMemEval has 0 of its 20 tasks",
  );
  const [{ report }] = await scoreLocally({ path, declared, key: keyOf((n) => `Word ${n}?`) });
  expect(report.tracks[0]).toMatchObject({ track: "s", answered: 20 });
});

test("a key file of the declared benchmark does not hide what the run is", async () => {
  const dataset = [
    { question_id: "a1", question_type: "multi-session", question: "Who came?", answer: "Ona", haystack_sessions: [] },
  ];
  const work = {
    path: folderWith(locomo(20)),
    declared: { track: "s" },
    key: folderWith({ "longmemeval_s.json": dataset }),
  };
  await expect(scoreLocally(work)).rejects.toThrow("looks like a run of LoCoMo");
});

test("a declared benchmark stands where the files fit it, or name no other", async () => {
  const plain = { "answers.csv": "task,answer,gold\n1,a cat,a newt\n" };
  for (const [files, track] of [
    [locomo(20, "multi-session"), "s"],
    [plain, undefined],
  ]) {
    const [{ report }] = await scoreAs(files, { benchmark: "longmemeval", track });
    expect(report.benchmark).toBe("longmemeval");
  }
});
