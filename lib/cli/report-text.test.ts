import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { dataset } from "@/lib/testing/locomo";
import { score } from "@/lib/testing/score";
import { reportText } from "./report-text";

test("a claim that cannot be checked is said to be so, and not to have failed", async () => {
  const claims = [{ track: "main", metric: "a-rule-of-its-own", value: 0.9 }];
  const results = [{ task: "t", gold: "a", answer: "a" }];
  const { report } = await score(
    folderWith({ "manifest.json": { format: "memboard/1", claims }, "results.jsonl": results }),
  );
  expect(reportText(report, "A").match(/Claims: .*/)?.[0]).toBe("Claims: 1 not checked");
});

test("a run whose failures all lack a cause is told what a cause needs", async () => {
  const textOf = async (more: object) => {
    const results = [
      { task: "t", question: "Where?", gold: "Porto", answer: "Braga", facts: [{ text: "Porto" }], ...more },
    ];
    const { report } = await score(folderWith({ "manifest.json": { format: "memboard/1" }, "results.jsonl": results }));
    return reportText(report, "A");
  };
  expect(await textOf({})).toContain("Failures: 1 unknown\n  A cause needs");
  expect(await textOf({ retrieved: [] })).toContain("Failures: 1 not-in-context\nKinds");
});

test("LoCoMo's recall says that it counts sessions with evidence", async () => {
  const results = [{ task: "conv-01#2", answer: "Ghent", retrieved: [{ id: "D2:2", text: "I moved to Ghent." }] }];
  const run = folderWith({ "manifest.json": { format: "memboard/1", benchmark: "locomo" }, "results.jsonl": results });
  const { report } = await score(run, { key: folderWith({ "locomo.json": JSON.stringify(dataset) }) });
  expect(reportText(report, "A")).toMatch(/\n {2}recall +1\.0000 .*\n {4}The share of the sessions with evidence /);
  expect(reportText(report, "A").match(/The share/g)).toHaveLength(1);
});
