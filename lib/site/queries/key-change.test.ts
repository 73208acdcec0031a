import { expect, test } from "vitest";
import { Benchmark } from "@/lib/core/benchmarks";
import { VISITOR } from "@/lib/site/auth/access";
import { excludeTasks } from "@/lib/site/commands/exclude-tasks";
import { saveBenchmark } from "@/lib/site/store/benchmarks";
import { addKeyVersion, newViewer, submitFiles, workOffQueue } from "@/lib/testing/community";
import { folderWith } from "@/lib/testing/files";
import { QUIZ, quizRun } from "@/lib/testing/quiz";
import { eachWithStore } from "@/lib/testing/store";
import { keyChange } from "./key-change";

eachWithStore();

const erratum = { track: "main", task: "q0", reason: "Its gold should be word9." };
const exclude = () => excludeTasks("quiz", { location: folderWith({ "errata.jsonl": [erratum] }) });

test("a key's page tells which runs still wait for a new version, and what it excludes", async () => {
  await submitFiles(quizRun("A", 7));
  await submitFiles(quizRun("Private", 7), { publish: false });
  await exclude();
  for (const waiting of [1, 0]) {
    expect(await keyChange(VISITOR, "quiz", 2)).toMatchObject({
      tracks: [{ runs: [{ isWaiting: waiting > 0 }] }],
      errata: [erratum],
    });
    await workOffQueue();
  }
});

test("only admins read the errata of a key that is hidden, even those from when it was public", async () => {
  await exclude();
  await addKeyVersion();
  const admin = await newViewer("boss", "admin");
  for (const version of [2, 3]) {
    expect((await keyChange(VISITOR, "quiz", version)).errata).toBeNull();
    expect((await keyChange(admin, "quiz", version)).errata).toEqual([erratum]);
  }
});

test("a perfect score over a few tasks is marked as partial, and stands below the whole runs", async () => {
  await submitFiles(quizRun("Few", 3, 3));
  await submitFiles(quizRun("Whole", 7));
  await exclude();
  await workOffQueue();
  expect((await keyChange(VISITOR, "quiz", 2)).tracks[0].runs).toMatchObject([
    { system: "Whole", isPartial: false },
    { system: "Few", isPartial: true, after: { figure: { value: 1 } } },
  ]);
});

test("the best run comes first, also where lower is better", async () => {
  await saveBenchmark(Benchmark.parse({ ...QUIZ, metrics: [{ ...QUIZ.metrics[0], direction: "lower" }] }));
  for (const right of [5, 2, 8]) await submitFiles(quizRun(`Scores ${right}`, right));
  await exclude();
  await workOffQueue();
  const { runs } = (await keyChange(VISITOR, "quiz", 2)).tracks[0];
  expect(runs.map(({ system }) => system)).toEqual(["Scores 2", "Scores 5", "Scores 8"]);
});
