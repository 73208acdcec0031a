import { expect, test } from "vitest";
import { builtInBenchmarks } from "@/lib/core/benchmarks";
import { withLocalRuns } from "@/lib/local/pipeline";
import { folderWith } from "@/lib/testing/files";
import { memoryAfterEach } from "@/lib/testing/memory-after";
import { score } from "@/lib/testing/score";
import { describeShared, shared } from "@/lib/testing/shared";
import { calls, dbReward, returns, says } from "@/lib/testing/tau2";

const result = (domain: string, task_id: string, reward: number, more: object = {}) => ({
  domain,
  task_id,
  agent_llm: "model-a",
  solo_mode: false,
  reward,
  evaluation: dbReward(reward),
  memory_stats: { agent: {}, user: {} },
  ...more,
});
const summary = (results: object[], success_rate: number, memory_model = "tau2_summarizing") => ({
  phase: "memory",
  domains: [],
  memory_model,
  n_tasks: results.length,
  success_rate,
  results,
});

const messages = [
  says("assistant", "Hello"),
  says("user", "No signal"),
  says("assistant", "Restart it"),
  calls("user", "restart"),
  returns("user", "restarted"),
  says("user", "Still none"),
  calls("assistant", "lookup"),
  { ...returns("assistant", "unpaid"), id: "call-lookup" },
  says("assistant", "Pay the bill"),
];
const call = (msg_index: number, memory: object, side = "agent") => ({ side, msg_index, memory });
const log = [
  call(2, { original_tokens: 10, filtered_tokens: 10 }),
  call(6, {
    new_compaction: true,
    was_compacted: true,
    summary: "Restart failed",
    original_tokens: 90,
    filtered_tokens: 30,
  }),
  call(8, { was_compacted: true, original_tokens: 120, filtered_tokens: 60 }),
];
const training = {
  condensation_history: {
    agent: [{ forgotten_events_start: 1, forgotten_events_end: 3, summary: "Restart failed", summary_offset: 1 }],
  },
  steps: [...log, call(5, { new_compaction: true, summary: "I restarted" }, "user")],
};
const episode = {
  "memory/retail/0/result.json": result("retail", "0", 1, {
    memory_stats: { agent: { model_type: "Tau2SummarizingMemory" } },
  }),
  "memory/retail/0/0_replay.json": { messages },
  "memory/retail/0/0_training.json": training,
};

test("memory is rebuilt from the agent's own side of the transcript", async () => {
  const { episodes, metric } = await score(folderWith(episode));
  const [only] = episodes;
  expect(only && memoryAfterEach(only).slice(1)).toEqual([
    ["assistant: Hello", "user: No signal", "assistant: Restart it"],
    ["assistant: Hello", "[Summary] Restart failed", "user: Still none", "assistant: lookup({})"],
    [
      "assistant: Hello",
      "[Summary] Restart failed",
      "user: Still none",
      "assistant: lookup({})",
      "tool: unpaid",
      "assistant: Pay the bill",
    ],
  ]);
  expect(only?.steps.map(({ tokens }) => tokens)).toEqual([
    undefined,
    undefined,
    { before: 90, after: 30, carried: false },
    { before: 120, after: 60, carried: true },
  ]);
  expect(only?.steps[2]?.metadata).toEqual({ userSummary: "I restarted" });
  expect(metric("tau2", "compression")?.value).toBe(2.5);
});

const withTraining = (file: object, more: object = {}) =>
  score(
    folderWith({
      ...episode,
      "memory/retail/0/result.json": result("retail", "0", 1, more),
      "memory/retail/0/0_training.json": file,
    }),
  );
const forgetting = (forgotten_events_start: number, forgotten_events_end: number, summary: string | null) => ({
  agent: [{ forgotten_events_start, forgotten_events_end, summary, summary_offset: 1 }],
});

test("a strategy that logs no ranges has compression, and the whole history does not pass for its memory", async () => {
  const steps = [call(8, { was_compacted: true, original_tokens: 120, filtered_tokens: 60 })];
  const { episodes } = await withTraining(
    { steps, condensation_history: { agent: [] } },
    { agent_compaction_count: 1 },
  );
  expect(episodes[0].hasSnapshots).toBe(false);
  expect(episodes[0].steps[3].tokens).toEqual({ before: 120, after: 60, carried: false });
});

test("counts that are missing withhold compression, and counts saved as text are refused", async () => {
  const logged = (filtered_tokens: string | null) =>
    withTraining({ steps: [call(8, { was_compacted: true, original_tokens: 120, filtered_tokens })] });
  const { metric, codes } = await logged(null);
  expect([metric("tau2", "compression"), codes.includes("compression-unknown")]).toEqual([undefined, true]);
  await expect(logged("60")).rejects.toThrow('"steps.0.memory.filtered_tokens" is "60"');
});

test("a message that is left out without being forgotten is missing from that one view", async () => {
  const steps = [call(6, { new_compaction: true, filtered_msgs: 3 }), call(8, { filtered_msgs: 6 })];
  const { episodes } = await withTraining({ steps, condensation_history: forgetting(2, 3, "S") });
  const [, , atCompaction, after] = memoryAfterEach(episodes[0]);
  expect([atCompaction.slice(1, 3), after.slice(1, 4)]).toEqual([
    ["[Summary] S", "user: Still none"],
    ["[Summary] S", "user: No signal", "user: Still none"],
  ]);
});

test("a summariser's empty reply reads as the agent saw it, and a call whose memory failed saw everything", async () => {
  const steps = [call(6, { new_compaction: true }), call(8, { memory_failed: true })];
  const { episodes } = await withTraining({ steps, condensation_history: forgetting(1, 3, null) });
  expect(memoryAfterEach(episodes[0]).map((view) => view[1])).toEqual([
    undefined,
    "user: No signal",
    "[Summary] None",
    "user: No signal",
  ]);
});

test("without the training file, tokens come from the result and no history is made up", async () => {
  const memory_stats = { agent: { model_type: "X", wrapper_step_log: log.map(({ memory }) => memory) } };
  const files = {
    "memory/retail/0/result.json": result("retail", "0", 1, { memory_stats }),
    "memory/retail/0/0_replay.json": { messages },
  };
  const { episodes, metric } = await score(folderWith(files));
  expect(episodes.map((one) => memoryAfterEach(one).at(-1))).toEqual([["Restart failed"]]);
  expect(metric("tau2", "compression")?.value).toBe(2.5);
});

test("both phases become runs, and the baseline's checks are redone from its recorder file", async () => {
  const evaluation = { reward: 1, reward_basis: ["COMMUNICATE"], communicate_checks: [{ info: "refund", met: true }] };
  const steps = messages.map((message) =>
    message.role === "assistant" ? { action: message, observation: null } : { action: null, observation: message },
  );
  const { report } = await score(
    folderWith({
      ...episode,
      "baseline/retail/0/result.json": result("retail", "0", 1, { evaluation }),
      "baseline/retail/0/trajectory.json": { episodes: [{ steps }] },
    }),
  );
  expect(report).toMatchObject({ system: "tau2_summarizing", reasoner: "model-a", baseline: null });
  expect(report.others).toMatchObject([
    { system: "none", baseline: "full-history", tracks: [{ metrics: { success: { value: 0 } } }] },
  ]);
  expect(report.others?.[0]?.findings[0]?.code).toBe("reward-mismatch");
});

test("the harness's options are parameters, and a baseline has none of the memory's", async () => {
  const { report } = await score(
    folderWith({
      ...episode,
      "args.json": { memory_model: "tau2_summarizing", seed: 7, max_size: 10, keep_first: 1 },
      "baseline/retail/0/result.json": result("retail", "0", 0),
    }),
  );
  expect([report.parameters, report.others?.[0]?.parameters]).toEqual([
    { keep_first: "1", max_size: "10", seed: "7" },
    { seed: "7" },
  ]);
});

test("all three kinds of crash count as failures, and one id may be in two domains", async () => {
  const crash = { reward: 0, success: false, error: "boom" };
  const rows = [
    result("retail", "0", 1),
    { ...crash, domain: "airline", task_id: "0", solo_mode: false },
    { ...crash, domain: "airline", task_id: "1" },
    crash,
  ];
  const { metric, report, tasks } = await score(
    folderWith({
      "args.json": {
        tasks: [
          ["retail", "0"],
          ["airline", "0"],
          ["airline", "1"],
          ["mock", "create_task_1"],
        ],
      },
      "memory/summary.json": summary(rows, 0.25),
      "memory/retail/0/result.json": rows[0],
      "memory/airline/0/result.json": rows[1],
    }),
  );
  expect(metric("tau2", "success")).toMatchObject({
    value: 0.25,
    n: 4,
    slices: { domain: { airline: { n: 2 }, mock: { n: 1 } } },
  });
  expect(report.claims).toMatchObject([{ outcome: "agrees" }]);
  expect(tasks.find(({ id }) => id === "mock/create_task_1")?.status).toBe("failed");
});

test("an inflated summary is caught, and a memory phase with no memory is a baseline", async () => {
  const { report, codes } = await score(
    folderWith({ "memory/summary.json": summary([result("retail", "0", 0)], 0.9, "none") }),
  );
  expect(report.baseline).toBe("full-history");
  expect(codes).toEqual(["claim-mismatch", "no-memory-used", "missing-tasks"]);
});

test("a run is complete with the 288 base tasks, and other tasks do not stand in for them", async () => {
  const base = builtInBenchmarks.find(({ id }) => id === "memgym")?.tracks[0]?.tasks ?? [];
  const outcome = (ids: string[]) => {
    const rows = ids.map((id) => result(id.split("/")[0] ?? "", id.split("/")[1] ?? "", 1));
    const path = folderWith({ "memory/summary.json": summary(rows, 1) });
    return withLocalRuns({ path }, ([run]) => [
      run?.tracks[0]?.metrics.success?.complete,
      run?.report.findings.map(({ code }) => code),
    ]);
  };
  expect(base).toHaveLength(288);
  expect(await outcome(base)).toEqual([true, []]);
  expect(await outcome(base.with(0, "mock/newer_task"))).toEqual([false, ["missing-tasks"]]);
});

describeShared("MemGym's real tau2 episode", () => {
  test("each rebuilt view has as many messages as the harness logged, and the reply", async () => {
    const { episodes } = await score(shared("corpus/memgym/tau2_bench_run"));
    expect(episodes[0]?.outline.map(({ entries }) => entries)).toEqual([1, 3, 5, 7, 9, 11]);
  });
});

test("a call whose result never came leaves the view, though no condensation came between", async () => {
  const cut = [...messages.slice(0, 7), says("user", "Hello?"), says("assistant", "Pay the bill")];
  const { episodes } = await score(folderWith({ ...episode, "memory/retail/0/0_replay.json": { messages: cut } }));
  expect(memoryAfterEach(episodes[0]).at(-1).slice(-3)).toEqual([
    "assistant: (continued)",
    "user: Hello?",
    "assistant: Pay the bill",
  ]);
});
