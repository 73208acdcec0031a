import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { memoryAfterEach } from "@/lib/testing/memory-after";
import { score } from "@/lib/testing/score";

const args = (app_name: string, more: object = {}) => ({
  app_name,
  policy_model: "model-a",
  memory_model: "webarena_structured",
  replay_from: "",
  ...more,
});
const result = (app_name: string, example_id: string, reward: number, more: object = {}) => ({
  example_id,
  app_name,
  reward,
  ...more,
});
const step = (page: number, more: object = {}) => ({
  observation: { url: `/p${page}` },
  action: `click [${page}]`,
  info: {},
  context: null,
  ...more,
});
const withSteps = (steps: object[], more: object = {}) =>
  score(
    folderWith({
      "args.json": args("mail"),
      "mail/task_h1/result.json": result("mail", "task_h1", 1, more),
      "mail/task_h1/trajectory.json": { episodes: [{ steps }] },
    }),
  );

const compaction = {
  was_compacted: true,
  original_tokens: 900,
  tokens: 300,
  forgotten_events: 3,
  raw_size: 5,
  view_size: 3,
};

test.each([
  ["an event", { memory_action: { ...compaction, condensation_event: { summary_text: "So far" } } }],
  [
    "the context",
    { memory_action: compaction, context: [{ content: "page" }, { content: "[Summary] So far" }, { url: "/p2" }] },
  ],
])("memory is rebuilt with the summary in %s", async (_, compacted) => {
  const { episodes, metric } = await withSteps([step(0), step(1), step(2, compacted)]);
  expect(episodes.map((one) => memoryAfterEach(one)[2])).toEqual([
    ["user: URL: /p0\nTitle: ", "[Summary] So far", "user: URL: /p2\nTitle: ", "assistant: click [2]"],
  ]);
  expect(metric("webarena", "compression")?.value).toBe(3);
  expect(metric("webarena", "success")?.slices).toMatchObject({
    app: { mail: { n: 1 } },
    difficulty: { hard: { n: 1 } },
  });
});

test("a screenshot is an image in the message, and stays out of memory", async () => {
  const { episodes } = await withSteps([step(0, { observation: { url: "/p0", screenshot_b64: "AAAA" } })]);
  expect(episodes[0]?.steps[0]?.messages?.[0]?.content).toContainEqual({
    type: "image_url",
    image_url: { url: "data:image/png;base64,AAAA" },
  });
  expect(episodes.map(memoryAfterEach)).toEqual([[["user: URL: /p0\nTitle: ", "assistant: click [0]"]]]);
});

test("a reward needs the verifier's word", async () => {
  expect((await withSteps([step(0, { info: { verifier: { success: false } } })])).codes).toEqual(["reward-mismatch"]);
  expect((await withSteps([step(0)], { max_steps_reached: true })).codes).toEqual(["reward-mismatch"]);
});

test("apps join into one run, with a crash that only the summary knows", async () => {
  const results = [result("shop", "task_e1", 1), result("shop", "task_e2", 0, { error: "boom" })];
  const { metric, report } = await score(
    folderWith({
      "args.json": args("shop"),
      "summary.json": { ...args("shop"), n_tasks: 2, success_rate: 0.5, results },
      "shop/task_e1/result.json": results[0],
      "mail/task_e1/result.json": result("mail", "task_e1", 1),
    }),
  );
  expect(metric("webarena", "success")).toMatchObject({ value: 2 / 3, n: 3 });
  expect(report).toMatchObject({ mode: "live", findings: [], claims: [{ outcome: "agrees" }] });
});

test.each([
  ["webarena_structured", { keep_first: "2", max_size: "20", max_steps: "50" }],
  ["none", { max_steps: "50" }],
])("the options that bear on %s are its parameters", async (memory_model, parameters) => {
  const { report } = await score(
    folderWith({
      "args.json": args("mail", { memory_model, max_size: 20, max_steps: 50, keep_first: 2 }),
      "mail/task_h1/result.json": result("mail", "task_h1", 1),
    }),
  );
  expect(report.parameters).toEqual(parameters);
});

test("modes never join", async () => {
  const { report } = await score(
    folderWith({
      "x/args.json": args("mail", { smart_replay_from: "base" }),
      "x/mail/task_e1/result.json": result("mail", "task_e1", 1),
      "x/shop/task_e1/result.json": result("shop", "task_e1", 1, { prefix_info: { prefix_applied: true } }),
    }),
  );
  expect([report.mode, report.others?.[0]?.mode]).toEqual(["smart-replay", "prefix"]);
});

test.each([
  [
    "its options",
    {
      "args.json": args("mail", { replay_from: "base" }),
      "summary.json": { ...args("mail"), results: [result("mail", "task_e1", 1)] },
    },
  ],
  [
    "its summary",
    { "summary.json": { ...args("mail"), results: [result("mail", "task_e1", 1, { divergence_rate: 0 })] } },
  ],
  ["its result files", { "mail/task_e1/replay_result.json": { task_id: "task_e1", baseline_success: true } }],
])("an offline replay is known by %s, whatever mode is declared", async (_, files) => {
  const { codes, metric } = await score(folderWith(files), { declared: { mode: "live" } });
  expect([codes, metric("webarena", "success")?.value]).toEqual([["not-rankable"], 1]);
});

test("an interrupted run does not pass for a whole one", async () => {
  const files = {
    "args.json": args("mail", { task_ids: ["task_e1", "task_e2"] }),
    "mail/task_e1/result.json": result("mail", "task_e1", 1),
  };
  expect((await score(folderWith(files))).codes).toEqual(["ungraded-tasks"]);
});

test("a strategy that condenses the whole history each time counts forgotten events from the start", async () => {
  const afresh = (page: number) => ({
    context: [{ content: "[Summary] So far" }],
    memory_action: { was_compacted: true, messages_before: 2 * page + 1, forgotten_events: 2 * page - 3 },
  });
  const { episodes } = await withSteps([step(0), step(1), step(2, afresh(2)), step(3, afresh(3)), step(4, afresh(4))]);
  expect(memoryAfterEach(episodes[0])[4]).toEqual([
    "user: URL: /p0\nTitle: ",
    "[Summary] So far",
    "user: URL: /p3\nTitle: ",
    "assistant: click [3]",
    "user: URL: /p4\nTitle: ",
    "assistant: click [4]",
  ]);
});
