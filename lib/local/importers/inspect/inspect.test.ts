import { join } from "node:path";
import { expect, test } from "vitest";
import { zipOf } from "@/lib/testing/archives";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";

const header = (accuracy: number, config = {}) => ({
  status: "success",
  eval: {
    run_id: "r",
    task: "quiz",
    dataset: {},
    model: "mock/tiny",
    task_args: { budget: 200, hf_token: "hunter2hunter2", files: ["a"] },
    model_generate_config: { seed: 0, extra_headers: { key: "hunter2hunter2" } },
    model_args: { api_key: "hunter2hunter2" },
    config: { epochs: 2, ...config },
  },
  results: { completed_samples: 4, scores: [{ name: "match", metrics: { accuracy: { value: accuracy } } }] },
});
const sample = (id: unknown, epoch: number, value: unknown) => ({
  id,
  epoch,
  input: "attachment://ab12",
  target: "Lima",
  messages: [
    { role: "user", content: [{ type: "text", text: "attachment://ab12" }] },
    { role: "assistant", content: "", tool_calls: [{ id: "c", function: "atlas", arguments: { of: "Peru" } }] },
    { role: "tool", content: "Lima", tool_call_id: "c" },
    { role: "assistant", content: "Lima" },
  ],
  scores: value === undefined ? null : { other: { value: 0 }, match: { value } },
  attachments: { ab12: "Capital of Peru?" },
});
// The first sample's mean is 3/4 and the second's 1/8.
const samples = [sample(1, 1, "C"), sample(1, 2, "P"), sample("b", 1, "N"), sample("b", 2, 0.25)];
const MEAN = 7 / 16;
const start = { "_journal/start.json": JSON.stringify({ eval: header(0).eval }) };
const members = Object.fromEntries(
  samples.map((one) => [`samples/${one.id}_epoch_${one.epoch}.json`, JSON.stringify(one)]),
);
const evalLog = zipOf({ ...start, ...members, "header.json": JSON.stringify(header(MEAN)) });

test.each([
  ["log.json", { ...header(MEAN), samples }],
  ["log.eval", evalLog],
])("%s averages the epochs and then the samples", async (name, content) => {
  const run = await score(join(folderWith({ [name]: content }), name));
  expect(run.report).toMatchObject({
    format: "inspect",
    reasoner: "mock/tiny",
    parameters: { budget: "200", hf_token: "[redacted]", seed: "0" },
    claims: [{ outcome: "agrees" }],
    findings: [],
  });
  expect(run.report.others).toBeUndefined();
  expect(run.metric("main", "score")).toMatchObject({ value: MEAN, n: 2 });
  expect(run.tasks[0].result).toMatchObject({ question: "Capital of Peru?", answer: "Lima" });
  expect(run.episodes[0].steps.map(({ messages }) => messages.length)).toEqual([3, 1]);
  expect(JSON.stringify(run)).not.toContain("hunter2");
});

test("of a sample that was run again, and so is in the archive twice, the last counts", async () => {
  // An object cannot hold one name twice, so the first is renamed in the archive's bytes.
  const first = { "samples/x_epoch_1.json": JSON.stringify(sample(1, 1, "I")) };
  const zip = zipOf({ ...first, ...members, "header.json": JSON.stringify(header(MEAN)) });
  const twice = Buffer.from(zip.toString("latin1").replaceAll("x_epoch", "1_epoch"), "latin1");
  const { metric, codes } = await score(join(folderWith({ "log.eval": twice }), "log.eval"));
  expect([metric("main", "score").value, codes]).toEqual([MEAN, []]);
});

test("reads a member that the zstd program compressed, in a log that never got its header", async () => {
  const text =
    '{"id":"a","epoch":1,"input":"Say ho ho ho ho ho ho ho ho ho ho ho ho ho ho ho ho.","scores":{"match":{"value":"P"}}}';
  const bytes = Buffer.from(
    "KLUv/SR0HQIAcoQOEpDPAci0uLHCWDjCdOgiqjPTTffek/PRXE1v+cnIZrf8iKAz8eHCJVC7nC/na+ph8JNxDz28zz/qNgEAU9M9ATpRvO0=",
    "base64",
  );
  const log = zipOf({ ...start, "samples/a_epoch_1.json": { method: 93, bytes, text } });
  const { tasks } = await score(folderWith({ "log.eval": log }));
  expect(tasks).toMatchObject([{ id: "a", score: 0.5, task: { question: JSON.parse(text).input } }]);
});

test("a folder of logs is a run for each", async () => {
  const { report } = await score(folderWith({ "a.eval": evalLog, "b.eval": evalLog }));
  expect([report, ...report.others].map(({ tracks }) => tracks[0].metrics.score.value)).toEqual([MEAN, MEAN]);
});

test("a header's figure is checked, unless it folds epochs in another way", async () => {
  const codesOf = async (config: object) =>
    (await score(folderWith({ "log.json": { ...header(0.625, config), samples } }))).codes;
  expect(await codesOf({})).toEqual(["claim-mismatch"]);
  expect(await codesOf({ epochs_reducer: ["max"] })).toEqual([]);
});

test("a sample that the log did not score is ungraded, though its answer is the target", async () => {
  const { tasks } = await score(
    folderWith({ "log.json": { eval: header(0).eval, samples: [sample(1, 1, undefined)] } }),
  );
  expect(tasks[0].status).toBe("ungraded");
});

test("a log with no run id and no results is scored by its first scorer's first field", async () => {
  const unfinished = [1, 0].map((first, id) => ({ id, input: "?", scores: { own: { value: { first, second: 1 } } } }));
  const log = { status: "cancelled", eval: { task: "quiz", model: "mock/tiny", config: {} }, samples: unfinished };
  const { report, metric } = await score(folderWith({ "log.json": log }));
  expect(report.format).toBe("inspect");
  expect(metric("main", "score")).toMatchObject({ n: 2, value: 0.5 });
});

test("the headline's score counts, over the samples that the log says it scored, with cached tokens and cost", async () => {
  const results = {
    completed_samples: 2,
    headline: { scorer: "match", score: "match", metric: "accuracy" },
    scores: [
      { name: "other", scorer: "other", metrics: { accuracy: { value: 0 } } },
      { name: "match", scorer: "match", scored_samples: 2, metrics: { accuracy: { value: 0.75 } } },
    ],
  };
  const usage = { input_tokens: 3, input_tokens_cache_read: 90, input_tokens_cache_write: null, output_tokens: 5 };
  const ran = [sample(1, 1, "C"), sample(1, 2, undefined), sample(2, 1, undefined), sample(2, 2, "P")].map((one) => ({
    ...one,
    model_usage: { "mock/tiny": { ...usage, total_cost: 0.25 } },
  }));
  const { report, tasks } = await score(folderWith({ "log.json": { ...header(0), results, samples: ran } }));
  expect(report.claims).toMatchObject([{ recomputed: 0.75, outcome: "agrees" }]);
  expect(tasks[0].result.usage).toEqual({ inputTokens: 93, outputTokens: 5, costUsd: 0.25 });
});
