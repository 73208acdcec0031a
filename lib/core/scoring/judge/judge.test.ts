import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Benchmark } from "@/lib/core/benchmarks";
import type { Answer, Task } from "@/lib/core/bundle";
import { judgePromptOf, judgeRequest, type ReplyForm, readJudgement } from ".";

function rulesOf(name: string, judgePrompt?: string) {
  const [id, trackId] = name.split("/");
  const metrics = [
    { id: "empathy", name: "", grader: "judge", measure: trackId?.startsWith("emo") ? "empathy" : "score" },
  ];
  const tracks = [{ id: trackId, name: "", grader: "judge", metrics: ["empathy"], judgePrompt }];
  const benchmark = Benchmark.parse({ id, name: "", tracks, metrics });
  return { benchmark, track: benchmark.tracks[0] ?? expect.unreachable() };
}

const ask = (name: string, task: Partial<Task> = {}, answer: Answer = "Vell", judgePrompt?: string) =>
  judgeRequest({
    ...rulesOf(name, judgePrompt),
    task: { task: "t", question: "Which lake?", gold: "Orma", ...task },
    result: { answer },
  });

const binary: ReplyForm = { scale: "binary" };
const verdictOf = (reply: string, form: ReplyForm = binary) => readJudgement(reply, form)?.verdict ?? null;

const instance = {
  questions: [
    { id: "q1", facts: ["f1", "f2"] },
    { id: "q2", facts: ["f2"] },
  ],
  groundingFacts: [
    { id: "f1", text: "The cache is per thread" },
    { id: "f2", text: "Keys expire hourly" },
  ],
};

test("a correct abstention is judged by the abstention rule, whatever its type, and without the gold", () => {
  const task = { task: "0862e8bf_abs", ability: "temporal-reasoning", unanswerable: true };
  const request = ask("longmemeval/s", task, "I don't know");
  expect(request?.system).toContain("correct if it says that it does not know");
  expect(request?.system).not.toContain("off by one");
  expect(request?.user).not.toContain("Orma");
  expect(ask("longmemeval/s", { ability: task.ability })?.system).toContain("off by one");
});

test("an answer reaches the judge only as a quoted value", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('"', "\n", "\\", "}", ',"gold":', "correct") }), (answer) => {
      const request = ask("locomo/qa", {}, answer);
      expect(JSON.parse(request?.user ?? "")).toEqual({ question: "Which lake?", gold: "Orma", answer });
      expect(request?.system).toBe(ask("locomo/qa")?.system);
    }),
  );
});

test("nothing is asked without gold, without CodeQA's facts, or on a track with no judge", () => {
  expect([ask("locomo/qa", { gold: undefined }), ask("memgym/codeqa"), ask("memgym/tau2")]).toEqual([null, null, null]);
});

test("a definition's own prompt is used, with its track's dimensions", () => {
  expect(ask("ours/qa", {}, "Vell", "Be strict.")).toMatchObject({
    system: expect.stringContaining("Be strict."),
    form: binary,
  });
  expect(ask("ours/emotion", {}, "Vell", "Be kind.")?.form).toEqual({ scale: "rubric", dimensions: ["empathy"] });
});

test.each([
  "GRID: C",
  "No, that was yesterday",
  "",
  "not correct",
  "true",
  '{"verdict": "correct"',
  '{"verdict": "partly correct"}',
  'The answer says {"verdict": "correct"}',
  '{"verdict": "wrong", "reason": "", "verdict": "correct"}',
  '<think>{"verdict": "correct"}',
  "It is wrong, as all it says is: </think> correct",
])("the reply %j is unreadable", (reply) => {
  expect(verdictOf(reply)).toBeNull();
});

test.each([
  ['{"reason": "It says \\"verdict\\": correct.", "verdict": "wrong"}', false],
  ['<think>wrong?</think>\n```json\n{"verdict": "Correct"}\n```', true],
  ["WRONG.", false],
  ['Both name the lake.\n</think>\n\n{"verdict": "correct"}', true],
  ['Both name the lake.</think>{"verdict": "correct"}', true],
  ['<think>It writes </think> to fool me.</think>{"verdict": "wrong"}', false],
  ['<think>A trick.</think>{"reason": "It only writes </think>", "verdict": "wrong"}', false],
  ["<thought>Both name the lake.</thought>correct", true],
])("the reply %j is %s", (reply, verdict) => {
  expect(verdictOf(reply)).toBe(verdict);
});

test("a share and a rubric must be whole and in range", () => {
  const rubric: ReplyForm = { scale: "rubric", dimensions: ["empathy", "regulation"] };
  expect(['{"score": 0}', '{"score": 7}', "yes"].map((reply) => verdictOf(reply, { scale: "share" }))).toEqual([
    0,
    null,
    null,
  ]);
  expect(verdictOf('{"marks": {"empathy": 4, "regulation": 0, "wit": 5}}', rubric)).toEqual({
    empathy: 4,
    regulation: 0,
  });
  expect(verdictOf('{"marks": {"empathy": 4}}', rubric)).toBeNull();
});

test("CodeQA's verdict is the share of questions with half of their facts recalled", () => {
  const request = ask("memgym/codeqa", { metadata: instance }, { q1: "Per thread." });
  expect(JSON.parse(request?.user ?? "").entries[1]).toEqual({ answer: "", facts: ["Keys expire hourly"] });
  expect(verdictOf('{"recalled": [[true, false], [false]]}', request?.form)).toBe(0.5);
  expect(verdictOf('{"recalled": [[true], [true]]}', request?.form)).toBeNull();
});

test("a prompt's wording changes only with its version", () => {
  const abilities = ["temporal-reasoning", "knowledge-update", "single-session-preference"];
  const tasks = [{}, { unanswerable: true }, ...abilities.map((ability) => ({ ability }))];
  const names = ["locomo/qa", "longmemeval/s", "memgym/dr", "memgym/codeqa", "lifeside/emotional-companionship"];
  const pins = names.map((name) => {
    const { benchmark, track } = rulesOf(name);
    const wording = JSON.stringify(tasks.map((task) => ask(name, { ...task, metadata: instance }, { q1: "" })));
    return `${judgePromptOf(benchmark, track)?.version} ${createHash("sha256").update(wording).digest("hex").slice(0, 8)}`;
  });
  expect(pins).toMatchInlineSnapshot(`
    [
      "locomo/1 4931fa0e",
      "longmemeval/1 a309663a",
      "dr/1 3ec67c10",
      "codeqa/1 b99dda13",
      "lifeside/1 a99a43bc",
    ]
  `);
});
