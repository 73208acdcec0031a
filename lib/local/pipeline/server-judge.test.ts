import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { judgedWork } from "@/lib/cli/judge-flags";
import { builtInBenchmarks } from "@/lib/core/benchmarks";
import { judgePromptOf } from "@/lib/core/scoring/judge";
import { complete, scriptedServer } from "@/lib/local/models/testing/scripted-server";
import { folderWith } from "@/lib/testing/files";
import { fairReply } from "@/lib/testing/judged-quiz";
import { score } from "@/lib/testing/score";

beforeEach(() => vi.spyOn(console, "error").mockImplementation(() => {}).mockRestore);

async function judged(benchmark, results, { key = undefined, reply = fairReply, flags = {}, steps = [] } = {}) {
  const { endpoint, calls } = await scriptedServer((response, { said }) => complete(response, reply(said)));
  const path = folderWith({
    "manifest.json": { format: "memboard/1", benchmark, system: "Notes" },
    "results.jsonl": results,
    ...(steps.length && { "steps.jsonl": steps }),
  });
  const work = await judgedWork(
    { path, key: key && folderWith(key) },
    { judgeEndpoint: endpoint, judgeModel: "fair", ...flags },
  );
  return { calls, ...(work && (await score(path, work))) };
}

const line = (task, more = {}) => ({ task, track: "s", question: "Which pet?", gold: "a newt", ...more });

test("a built-in track has the metric exactly if it has a prompt", () => {
  for (const benchmark of builtInBenchmarks)
    for (const track of benchmark.tracks)
      expect(track.metrics.includes("server-judge"), `${benchmark.id} ${track.id}`).toBe(
        judgePromptOf(benchmark, track) !== null,
      );
});

test("bare answers become rankable, and excluded, unknown and errored tasks cost no call", async () => {
  const key = [
    line("a"),
    line("b", { question: "And now?" }),
    line("c"),
    line("out", { excluded: "Its gold is wrong." }),
  ];
  const results = [
    { task: "a", answer: "It was a newt." },
    { task: "b", answer: "A cat." },
    { task: "c", error: "Timed out" },
    { task: "out", answer: "x" },
  ];
  const stray = line("stray", { answer: "y" });
  const { calls, metric, tasks, codes } = await judged("longmemeval", [...results, stray], {
    key: { "key.jsonl": key },
  });
  expect(calls).toHaveLength(2);
  expect(metric("s", "server-judge")).toMatchObject({
    value: 1 / 3,
    trust: "rescored",
    judge: { model: "fair", prompt: "longmemeval/1" },
  });
  expect(tasks.map(({ status }) => status)).toEqual(["passed", "failed", "failed", "ungraded", "ungraded"]);
  expect(codes).toEqual(["unknown-task"]);
});

test("with no judge, an errored task among bare answers is wrong by match, and is not called ungraded", async () => {
  const path = folderWith({
    "manifest.json": { format: "memboard/1", benchmark: "longmemeval" },
    "results.jsonl": [line("a", { answer: "A newt." }), line("b", { error: "Timed out" })],
  });
  const { metric, codes } = await score(path, { key: folderWith({ "key.jsonl": [line("a"), line("b")] }) });
  expect([metric("s", "match")?.value, metric("s", "judge"), codes]).toEqual([0.5, undefined, []]);
});

test("with the upload's own gold it is only checked, and an uploaded verdict never stands in for it", async () => {
  const results = [
    line("a", { answer: "a newt", verdict: false }),
    line("b", { answer: "reply:No, that was yesterday", verdict: true }),
  ];
  const { metric, tasks } = await judged("longmemeval", results);
  expect(metric("s", "server-judge")).toMatchObject({ value: 1, n: 1, trust: "checked" });
  expect(tasks.map(({ status, scores }) => [status, scores])).toEqual([
    ["passed", { judge: 0, match: 1, "server-judge": 1 }],
    ["failed", { judge: 1, match: 0 }],
  ]);
});

test("a rubric's judge learns what went unsaid from the key, and not from the upload's steps", async () => {
  const session = (thought) => ({ episode: "e", step: 1, world: { thought } });
  const key = {
    "key.jsonl": [{ task: "t", track: "emotional-companionship", episode: "e", step: 1, question: "I am fine." }],
    "sessions.jsonl": [session("The rent went up.")],
  };
  const reply = () => JSON.stringify({ marks: { empathy: 4, regulation: 2 } });
  const { calls, metric } = await judged("lifeside", [{ task: "t", answer: "Is it money?" }], {
    key,
    reply,
    steps: [session("Anything.")],
  });
  expect(JSON.parse(calls[0].said).background).toBe("thought: The rent went up.");
  expect(metric("emotional-companionship", "server-judge").value).toBeCloseTo(0.6);
});

test("every one of many answers finds its reply, a dry run asks nothing, and kept replies are not asked for again", async () => {
  const results = Array.from({ length: 230 }, (_, n) => line(`t${n}`, { answer: n % 2 ? `a newt ${n}` : `${n}` }));
  const flags = { judgeReplies: join(folderWith(), "replies.sqlite") };
  expect(await judged("longmemeval", results, { flags: { ...flags, dryRun: true } })).toEqual({ calls: [] });
  expect((await judged("longmemeval", results, { flags })).calls).toHaveLength(230);
  const again = await judged("longmemeval", results, { flags });
  expect(again.calls).toEqual([]);
  expect(again.metric("s", "server-judge")).toMatchObject({ value: 0.5, n: 230 });
});

test("a baseline is judged too, so that there is a gain whatever judged the uploads", async () => {
  const { endpoint } = await scriptedServer((response, { said }) => complete(response, fairReply(said)));
  const run = (answer) =>
    folderWith({
      "manifest.json": { format: "memboard/1", benchmark: "longmemeval", judge: { model: `judge of ${answer}` } },
      "results.jsonl": [line("a", { answer })],
    });
  const work = await judgedWork(
    { path: run("a newt"), against: run("a cat") },
    { judgeEndpoint: endpoint, judgeModel: "fair" },
  );
  expect((await score(work.path, work)).metric("s", "server-judge").gain.value).toBe(1);
});

test("a judge that is half named, or has nothing to grade, is refused", async () => {
  await expect(judgedWork({ path: "." }, { judgeModel: "fair" })).rejects.toThrow("--judge-endpoint");
  await expect(judged("longmemeval", [{ task: "a", track: "s", answer: "x" }])).rejects.toThrow("try --key");
});
