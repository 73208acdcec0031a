import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { score } from "@/lib/testing/score";
import { describeShared, shared } from "@/lib/testing/shared";

const read = (...path: string[]) => readFileSync(shared(...path), "utf8");

describeShared("diagnosis of reference runs", () => {
  test("every task of the example has its scores, cause, step and entropy", async () => {
    const { tasks, episodes, report } = await score(shared("example/run"), { key: shared("example/key.jsonl") });
    const close = (value: number) => expect.closeTo(value, 5);
    for (const line of read("example/expected-tasks.jsonl").trim().split("\n")) {
      const { task, scores, cause, step, entropy } = JSON.parse(line);
      const row = tasks.find(({ id }) => id === task);
      expect({ task, cause: row.cause, step: row.causeStep }).toEqual({ task, cause, step });
      for (const metric in scores) expect(row.scores[metric]).toEqual(close(scores[metric]));
      const { outline } = episodes.find(({ id }) => id === row.episode);
      expect(outline.map((one) => one.entropy.value)).toEqual(entropy.map(close));
    }
    expect(report.causes).toEqual(JSON.parse(read("example/expected-report.json")).causes);
  });

  test.each(["amemgym/qwen-awi", "amemgym/qwen-native"])(
    "%s has the causes that its probes give",
    async (path) => {
      const { causes } = JSON.parse(read("corpus/expected.json")).find((run) => run.path === path);
      expect((await score(shared("corpus", path))).report.causes).toEqual(causes);
    },
    30_000,
  );

  test("a real LoCoMo run's causes agree with the model-labelled rows", async () => {
    const run = "corpus/locomo-mem0-search/mem0-conv26";
    const { tasks } = await score(shared(run), { key: shared("corpus/keys/locomo/locomo10.json") });
    const labels = JSON.parse(read("corpus/labels/mem0-conv26.json")).map((label, at) => ({
      ...label,
      half: at % 2 ? "held-out" : "tuning",
      task: tasks.find(({ n }) => n === label.row),
    }));
    const failed = labels.filter(({ task }) => task.status === "failed");
    const checks = [
      { least: 0.8, cause: "misread", rows: failed.filter(({ retrieved }) => retrieved === "yes") },
      { least: 0.8, cause: "not-in-context", rows: failed.filter(({ retrieved }) => retrieved === "no") },
    ];
    for (const { least, cause, rows } of checks) {
      const agreeing = (among) => among.filter(({ task }) => task.cause === cause).length;
      for (const half of ["tuning", "held-out"]) {
        const among = rows.filter((row) => row.half === half);
        console.info(`${cause ?? "no cause"}, ${half} half: ${agreeing(among)} of ${among.length}`);
      }
      expect.soft(agreeing(rows) / rows.length, String(cause)).toBeGreaterThanOrEqual(least);
    }
  }, 30_000);
});
