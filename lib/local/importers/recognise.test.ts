import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";

test("a file that no importer knows is told what it holds and which format is nearest", async () => {
  await expect(score(folderWith({ "r.json": { raw_input: "x", final_cheatsheet: "y" } }))).rejects.toThrow(
    /holds r\.json, with the fields raw_input, final_cheatsheet\. The nearest format is a Dynamic Cheatsheet run, which also has target/,
  );
});

test("JSON behind a code fence is told so", async () => {
  await expect(score(folderWith({ "r.json": "```json\n{}\n```" }))).rejects.toThrow(/starts with "```json.*code fence/);
});

test("a file that starts wrongly, among others that can be read, is named in a finding", async () => {
  const { report } = await score(folderWith({ "r.csv": "task,verdict\na,1\n", "steps-2.json": "```json\n{}\n```" }));
  expect(report.findings).toMatchObject([{ code: "unread-file", severity: "warning", file: "steps-2.json" }]);
});

test("an empty JSON document is named too, and an empty log is not", async () => {
  const { report } = await score(folderWith({ "r.csv": "task,verdict\na,1\n", "report.json": "", "errors.jsonl": "" }));
  expect(report.findings).toMatchObject([{ code: "unread-file", file: "report.json" }]);
});
