import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { memoryAfterEach } from "@/lib/testing/memory-after";
import { score } from "@/lib/testing/score";

const summary = (rewards: Record<string, number>, memory_type = "llm_summarizing") => {
  const rows = Object.entries(rewards).map(([instance_id, reward]) => ({
    instance_id,
    status: "Submitted",
    reward,
    error: null,
  }));
  const resolve_rate = rows.filter(({ reward }) => reward).length / rows.length;
  return {
    config: { model: "model-a", memory_type },
    results: { total_instances: rows.length, resolve_rate },
    instance_results: rows,
  };
};
const preds = (patches: Record<string, string>) =>
  Object.fromEntries(Object.entries(patches).map(([id, model_patch]) => [id, { model_patch }]));
const recorder = (success?: boolean) => {
  const tested =
    success === undefined
      ? []
      : [{ action: "evaluate_patch", metadata: { step: "evaluation" }, info: { evaluation: { success } } }];
  return {
    num_episodes: 2,
    episodes: [{ steps: [] }, { steps: [{ action: "Fix it", metadata: { role: "user" }, info: {} }, ...tested] }],
  };
};
const skipped = {
  "summary.json": summary({ a: 0, b: 0, c: 0 }),
  "preds.json": preds({ a: "diff", b: "diff", c: "" }),
  "trajectories/a.traj.json": recorder(),
  "trajectories/b.traj.json": recorder(),
};

test("the zeros of --skip-eval are no score", async () => {
  const { metric, codes } = await score(folderWith(skipped));
  expect(metric("swe-gym", "success")).toBeUndefined();
  expect(codes).toEqual(["not-rankable", "not-evaluated"]);
});

test.each([
  ["the official report", { resolved_ids: ["a"], unresolved_ids: [], error_ids: ["b"] }],
  [
    "the older report",
    {
      results: [
        { instance_id: "a", reward: 1 },
        { instance_id: "b", reward: 0 },
      ],
    },
  ],
])("%s decides, and the summary's zero is no false claim", async (_, report) => {
  const { metric, codes } = await score(folderWith({ ...skipped, "model-a.again.json": report }));
  expect(metric("swe-gym", "success")).toMatchObject({ value: 1 / 3, n: 3 });
  expect(codes).toEqual([]);
});

test("after --resume, every instance counts and the summary is only shown", async () => {
  const { metric, codes, report, tasks } = await score(
    folderWith({
      "summary.json": summary({ b: 1 }),
      "preds.json": preds({ a: "first", b: "second", c: "# Error: boom" }),
      "trajectories/a.traj.json": recorder(false),
      "trajectories/b.traj.json": recorder(true),
    }),
  );
  expect(metric("swe-gym", "success")).toMatchObject({ value: 1 / 3, n: 3 });
  expect([codes, report.claims[0]?.outcome]).toEqual([["partial-summary"], "unchecked"]);
  expect(tasks.find(({ id }) => id === "a")?.result?.answer).toBe("first");
});

test.each([
  ["failed tests", { "trajectories/a.traj.json": recorder(false) }],
  ["no tests", { "trajectories/a.traj.json": recorder() }],
  ["an empty patch", { "preds.json": preds({ a: "" }) }],
])("a reward beside %s is refuted", async (_, files) => {
  expect((await score(folderWith({ "summary.json": summary({ a: 1 }), ...files }))).codes).toEqual([
    "reward-mismatch",
    "claim-mismatch",
  ]);
});

const roles = ["system", "user", "assistant", "user", "assistant", "tool", "assistant", "exit"];
const withLog = (steps: object[], condensation_history?: object[]) => ({
  "summary.json": summary({ a: 1 }),
  "trajectories/a_replay.json": {
    instance_id: "a",
    memory_strategy: "X",
    reward: 1,
    messages: roles.map((role, at) => ({ role, content: `${at}` })),
  },
  "trajectories/a_training.json": {
    steps: [{ step: 1, memory: null }, ...steps.map((memory) => ({ step: 9, memory }))],
    condensation_history,
  },
});
const first = { original_msgs: 5, filtered_msgs: 4, original_tokens: 400, filtered_tokens: 100, was_compacted: true };
const second = { original_msgs: 7, filtered_msgs: 6, original_tokens: 600, filtered_tokens: 300, was_compacted: true };

test("a summary is joined to its reply by the history's length", async () => {
  const record = { forgotten_events_start: 1, forgotten_events_end: 3, summary: "S", summary_offset: 1 };
  const { episodes, metric } = await score(folderWith(withLog([{ ...first, summary: "S" }, second], [record])));
  expect(episodes.map((one) => memoryAfterEach(one)[1])).toEqual([
    ["system: 0", "[Summary] S", "user: 3", "assistant: 4"],
  ]);
  expect(metric("swe-gym", "compression")?.value).toBe(3);
});

test("a strategy that logs only counts has compactions, and no snapshots", async () => {
  const { episodes } = await score(
    folderWith(
      withLog([
        { ...first, filtered_msgs: 3 },
        { ...second, filtered_msgs: 5 },
      ]),
    ),
  );
  expect(episodes[0]?.hasSnapshots).toBe(false);
  expect(episodes[0]?.steps.map(({ tokens }) => tokens?.carried)).toEqual([undefined, false, true, undefined]);
});

test("CodeAct logs no tokens, so its compression is unknown and not 1", async () => {
  expect(
    (await score(folderWith(withLog([{ is_condensation: true }])))).metric("swe-gym", "compression"),
  ).toBeUndefined();
});

test("two folders are a run and its baseline", async () => {
  const { report } = await score(
    folderWith({ "a/summary.json": summary({ a: 1 }, "none"), "b/summary.json": summary({ a: 1 }) }),
  );
  expect(report).toMatchObject({ system: "llm_summarizing", others: [{ baseline: "full-history" }] });
});

test.each([
  ["swe-gym", null],
  ["lite", "SWE-bench Lite"],
  ["princeton-nlp/SWE-bench_Verified", "SWE-bench Verified"],
  ["our-own", "our-own"],
])("the dataset %s is the mode %s, and so is ranked apart", async (dataset, mode) => {
  const files = { "summary.json": { ...summary({ a: 1 }), config: { memory_type: "naive", dataset } } };
  expect((await score(folderWith(files))).report.mode).toBe(mode);
});

async function withForcedCondensation(kept: number) {
  const turns = [0, 1, 2, 3].flatMap((n) => [
    { role: "assistant", content: `a${n}` },
    { role: "tool", content: `o${n}` },
  ]);
  const messages = [{ role: "system", content: "s" }, { role: "user", content: "task" }, ...turns];
  const logs = [
    [3, 2],
    [5, 4],
    [7, kept],
    [9, 5, "Second"],
  ].map(([original_msgs, filtered_msgs, summary]) => ({
    memory: { original_msgs, filtered_msgs, summary, was_compacted: summary !== undefined },
  }));
  const condensation_history = [
    { forgotten_events_start: 2, forgotten_events_end: 4, summary: "First" },
    { forgotten_events_start: 4, forgotten_events_end: 6, summary: "Second", summary_offset: 2 },
  ];
  const { episodes } = await score(
    folderWith({
      "summary.json": summary({ a: 1 }),
      "trajectories/a_replay.json": { instance_id: "a", memory_strategy: "LLMSummarizingMemory", messages },
      "trajectories/a_training.json": { steps: logs, condensation_history },
    }),
  );
  return episodes[0];
}

test("where no dates of the condensations fit the views' sizes, there is no memory", async () => {
  expect((await withForcedCondensation(6)).hasSnapshots).toBe(false);
});

test("a forced condensation, which logs no summary, takes effect at the step where the view shrinks", async () => {
  const memory = memoryAfterEach(await withForcedCondensation(5));
  expect(memory[2][2]).toBe("[Summary] First");
  expect(memory[3]).toEqual([
    "system: s",
    "user: task",
    "[Summary] Second",
    "assistant: a2",
    "tool: o2",
    "assistant: a3",
  ]);
});

test("an instance that crashed on --resume does not show its earlier attempt", async () => {
  const messages = [
    { role: "user", content: "Fix it" },
    { role: "assistant", content: "Trying" },
  ];
  const { episodes, metric } = await score(
    folderWith({
      "preds.json": { a: { model_patch: "# Error: down", status: "Error" }, b: { model_patch: "diff" } },
      "trajectories/a_replay.json": { instance_id: "a", memory_strategy: "X", reward: 1, messages },
      "trajectories/b.traj.json": recorder(true),
    }),
  );
  expect([episodes.map(({ id }) => id), metric("swe-gym", "success")?.value]).toEqual([["b"], 0.5]);
});
