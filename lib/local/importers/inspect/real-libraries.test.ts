import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mean, total } from "@/lib/core/stats";
import { groupBy } from "@/lib/core/stats/group-by";
import { folderWith } from "@/lib/testing/files";
import { libraryScript } from "@/lib/testing/python";
import { score } from "@/lib/testing/score";

const writeLogs = libraryScript("run_inspect.py");

test.runIf(writeLogs)("logs that inspect-ai wrote give Inspect's own figures", { timeout: 300_000 }, async () => {
  const folder = folderWith();
  await writeLogs(folder);
  const figures = Object.entries(JSON.parse(readFileSync(join(folder, "figures.json"), "utf8")));
  expect(figures).toHaveLength(8);
  for (const [name, own] of figures) {
    const { report, metric, tasks, episodes } = await score(join(folder, name));
    const results = tasks.map(({ result }) => result);
    const graded = tasks.filter(({ status }) => status !== "ungraded");
    const means = [...groupBy(graded, ({ id }) => id).values()].map((trials) => mean(trials.map((one) => one.score)));
    const { value, n } = metric("main", "score");
    const ours = {
      value,
      // Our interval is not the normal one, so this checks the samples' scores that it is made from.
      stderr: Math.sqrt(total(means.map((one) => (one - value) ** 2)) / (n - 1) / n),
      scored: n,
      errors: results.filter(({ metadata }) => metadata?.error).length,
      tokens: total(results.map(({ usage }) => (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0))),
      cost: total(results.map(({ usage }) => usage.costUsd ?? 0)),
    };
    for (const figure of Object.keys(ours)) expect.soft(ours[figure], `${name} ${figure}`).toBeCloseTo(own[figure], 10);
    expect.soft(report.claims, name).toMatchObject([{ outcome: "agrees" }]);
    expect
      .soft(
        report.findings.filter(({ severity }) => severity === "error"),
        name,
      )
      .toEqual([]);
    expect(results[0].question).toMatch(/^Look the word up.*Page 1$/);
    expect(episodes[0].steps.map(({ messages }) => messages.map(({ role }) => role))).toEqual([
      ["user", "assistant", "tool"],
      ["assistant"],
    ]);
  }
});
