import { execFileSync } from "node:child_process";
import { readFileSync, renameSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { hasPython } from "@/lib/testing/python";
import { score } from "@/lib/testing/score";
import { writeSandbox } from ".";

const EXAMPLES = hasPython ? ["example.py", "example.ts"] : ["example.ts"];

/** Runs an example as a user would, in a process of its own. */
function record(example, source, out = join(folderWith(), "run")) {
  const path = resolve(import.meta.dirname, "../../../recorders", example);
  if (example.endsWith(".py")) execFileSync("python3", ["-B", path, source, out], { stdio: "pipe" });
  else {
    const outfile = join(folderWith(), "example.mjs");
    buildSync({ entryPoints: [path], outfile, bundle: true, platform: "node", format: "esm" });
    execFileSync(process.execPath, [outfile, source, out], { stdio: "pipe" });
  }
  return out;
}

/** The key is moved away, so the example has only the export. */
async function onSandbox(example) {
  const [out, key] = [folderWith(), join(folderWith(), "key.jsonl")];
  await writeSandbox({ out, personas: 2, policy: "no-memory" });
  renameSync(join(out, "key.jsonl"), key);
  const run = record(example, out);
  return { run, ...(await score(run, { key })) };
}

const rows = (folder, name) =>
  readFileSync(join(folder, name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test.each([...EXAMPLES, "example-langgraph.ts"])("%s records a run that is scored and diagnosed", async (example) => {
  const { report, metric } = await onSandbox(example);
  expect(report.findings).toEqual([]);
  expect(report.tracks.map(({ answered, expected }) => expected - answered)).toEqual([0, 0, 0, 0, 0, 0]);
  expect(metric("privacy-control", "completeness").value).toBeGreaterThan(0);
  expect(report.causes["not-retrieved"]).toBeGreaterThan(0);
});

test.runIf(hasPython)("the two recorders write the same records", async () => {
  const [python, typescript] = [await onSandbox("example.py"), await onSandbox("example.ts")];
  for (const name of ["manifest.json", "steps.jsonl", "results.jsonl"])
    expect(rows(python.run, name)).toEqual(rows(typescript.run, name));
});

test("the LangGraph example records the whole store, though a search returns one page", () => {
  const messages = Array.from({ length: 230 }, (_, index) => ({ role: "user", content: `note ${index}` }));
  const source = folderWith({ "sessions.jsonl": [{ episode: "a", step: 1, messages }], "questions.jsonl": [] });
  const [{ changes }] = rows(record("example-langgraph.ts", source), "steps.jsonl");
  expect(changes.map(({ text }) => text)).toEqual(messages.map(({ content }) => content));
});

describe.each(EXAMPLES)("%s", (example) => {
  const said = (step, content) => ({ episode: "a", step, messages: [{ role: "user", content }] });
  const asked = (task, where) => ({ task, question: "green kettle?", ...where });
  const files = {
    "sessions.jsonl": [said(2, "green kettle é\u2028one"), said(5, "green kettle two")],
    "questions.jsonl": [
      asked("before", { episode: "a", step: 1 }),
      asked("between", { episode: "a", step: 3 }),
      asked("last", { episode: "a" }),
      asked("alone"),
    ],
  };

  test("asks every question once, and never after a later session than its own", () => {
    const run = record(example, folderWith(files));
    expect(rows(run, "results.jsonl").map(({ task, retrieved }) => [task, retrieved.length])).toEqual([
      ["before", 0],
      ["between", 1],
      ["last", 2],
      ["alone", 0],
    ]);
    expect(rows(run, "steps.jsonl").map(({ step }) => step)).toEqual([2, 5]);
  });

  test("refuses to write over an earlier run", () => {
    const earlier = folderWith({ "results.jsonl": [{ task: "kept" }] });
    expect(() => record(example, folderWith(files), earlier)).toThrow("Record each run in a new folder.");
    expect(rows(earlier, "results.jsonl")).toEqual([{ task: "kept" }]);
  });
});
