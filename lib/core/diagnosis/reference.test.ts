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
});
