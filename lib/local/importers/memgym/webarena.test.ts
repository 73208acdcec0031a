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

const page = (at: number) => ({ role: "user", content: `URL: /p${at}\nTitle: ` });
const click = (at: number) => ({ role: "assistant", content: `click [${at}]` });
const soFar = { role: "user", content: "[Summary] So far" };
const compaction = { was_compacted: true, original_tokens: 900, tokens: 300, forgotten_events: 3 };
const shortened = (at: number, ...view: object[]) =>
  step(at, { memory_action: compaction, context: [...view, { url: `/p${at}` }] });

test("memory is the view that a shortened step logs", async () => {
  const { episodes, metric } = await withSteps([step(0), step(1), shortened(2, page(0), soFar)]);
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

test("a message that comes back into the view is in its place, and those that stay are not written again", async () => {
  const { episodes } = await withSteps([
    step(0),
    step(1),
    step(2),
    shortened(3, page(0), soFar, click(2)),
    shortened(4, page(0), soFar, page(1), click(2), page(3), click(3)),
    shortened(5, page(0), soFar, page(1), page(4), click(4)),
  ]);
  expect(memoryAfterEach(episodes[0])[4].slice(1, 4)).toEqual([
    "[Summary] So far",
    "user: URL: /p1\nTitle: ",
    "assistant: click [2]",
  ]);
  expect(episodes[0].steps[5].delta.changes.map(({ op, id }) => `${op} ${id}`)).toEqual([
    ...[5, 6, 7].map((index) => `delete message-${index}`),
    ...[10, 11].map((index) => `add message-${index}`),
  ]);
});

test("a shortened step without its view, as in an offline replay, leaves the episode with no memory", async () => {
  const { episodes } = await withSteps([step(0), step(1, { memory_action: compaction })]);
  expect(episodes[0].hasSnapshots).toBe(false);
});

test.each([{ tokens: "300" }, { original_tokens: "900" }, { was_compacted: "true" }])(
  "a log with %o is refused, and does not pass for a whole view",
  async (change) => {
    await expect(withSteps([step(0, { memory_action: { ...compaction, ...change } })])).rejects.toThrow(
      `memory_action.${Object.keys(change)[0]}" is "`,
    );
  },
);

test.each([
  ["counts", [step(0, { memory_action: { ...compaction, tokens: null } })]],
  ["logs", [step(0)]],
])("a shortened episode without its %s has no compression", async (_, steps) => {
  const { metric, codes } = await withSteps(steps, { compaction_count: 1 });
  expect([metric("webarena", "compression"), codes.includes("compression-unknown")]).toEqual([undefined, true]);
});

test("a task counts once if its result's id was edited, and keeps its steps if its result is lost", async () => {
  const results = [result("mail", "task_e1", 1), result("mail", "task_e2", 0)];
  const { metric, episodes } = await score(
    folderWith({
      "summary.json": { ...args("mail"), results },
      "mail/task_e1/result.json": result("mail", "task_e1 (rerun)", 1),
      "mail/task_e2/trajectory.json": { episodes: [{ steps: [step(0)] }] },
    }),
  );
  expect([metric("webarena", "success")?.value, episodes.map(({ id }) => id)]).toEqual([0.5, ["mail/task_e2"]]);
});
