import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { describeShared, shared } from "@/lib/testing/shared";
import { calls, dbReward, returns, says } from "@/lib/testing/tau2";

const SECRET = "hunter-two-private";
const info = (domain_name = "library") => ({
  num_trials: 1,
  agent_info: { implementation: "llm_agent", llm: "model-a", llm_args: { anything: SECRET } },
  user_info: { implementation: "user_simulator", llm: "model-u" },
  environment_info: { domain_name },
});
const messages = [
  says("user", "Renew my book."),
  { ...calls("assistant", "renew", { book: 7 }), raw_data: { echoed: SECRET } },
  returns("assistant", "ok"),
  says("assistant", "You owe 1,250."),
];
let serial = 0;
const simulation = (task_id: string, reward: number, more: object = {}) => ({
  id: `s${serial++}`,
  task_id,
  trial: null,
  termination_reason: "user_stop",
  reward_info: dbReward(reward),
  messages,
  ...more,
});
const run = (simulations: object[], more: object = {}) =>
  score(folderWith({ "r.json": { info: info(), simulations, ...more } }));

const renew = (book: number) => ({ name: "renew", arguments: { book }, compare_args: null });
const claiming = (book: number, say: string | null, reward_basis = ["ACTION", "COMMUNICATE"]) => ({
  reward_info: {
    reward: 1,
    reward_basis,
    reward_breakdown: Object.fromEntries(reward_basis.map((part) => [part, 1])),
    action_checks: [{ action: renew(book), action_match: true }],
    communicate_checks: say && [{ info: say, met: true }],
  },
});
const listing = (book: number, say: string) => ({
  tasks: [
    {
      id: "a",
      evaluation_criteria: { actions: [renew(book)], communicate_info: [say], reward_basis: ["COMMUNICATE"] },
    },
  ],
});

test("pass^k is averaged over tasks, up to the fewest trials", async () => {
  const { metric, codes } = await run([
    ...[1, 1, 0, 1].map((reward) => simulation("a", reward)),
    ...[1, 0, 0].map((reward) => simulation("b", reward)),
  ]);
  expect(metric("library", "pass^1")?.value).toBeCloseTo((3 / 4 + 1 / 3) / 2);
  expect(metric("library", "pass^2")?.value).toBeCloseTo(0.25);
  expect(metric("library", "pass^3")?.value).toBeCloseTo(0.125);
  expect(metric("library", "pass^4")).toBeUndefined();
  expect(codes).toEqual([]);
});

test("an infrastructure error is dropped, and any other early end fails", async () => {
  const ended = (task: string, termination_reason: string) =>
    simulation(task, 0, { termination_reason, reward_info: null });
  const { metric, codes } = await run([
    simulation("a", 1),
    ended("b", "infrastructure_error"),
    ended("c", "max_steps"),
  ]);
  expect(metric("library", "pass^1")).toMatchObject({ value: 0.5, n: 2 });
  expect(codes).toEqual(["dropped-trials"]);
});

test("merged runs may reuse a trial number, but a simulation counts once", async () => {
  const first = simulation("a", 1, { trial: 0 });
  const { metric, codes } = await run([first, simulation("a", 0, { trial: 0 }), first]);
  expect(metric("library", "pass^1")?.value).toBe(0.5);
  expect(codes).toContain("duplicate-task");
});

test.each([
  ["honest checks", claiming(7, "1250"), listing(7, "1250"), 1, []],
  ["an action never taken", claiming(8, "1250"), {}, 0, ["reward-mismatch"]],
  ["a text never said", claiming(7, "99"), {}, 0, ["reward-mismatch"]],
  ["a false check outside the basis", claiming(8, "1250", ["COMMUNICATE"]), {}, 1, ["check-mismatch"]],
  ["a failing check left out", claiming(7, null), listing(7, "99"), 0, ["reward-mismatch"]],
  ["the checks of another task", claiming(7, "1250"), listing(9, "99"), 1, ["mislabelled-task"]],
  ["a reward after too many steps", { termination_reason: "max_steps" }, {}, 0, ["reward-mismatch"]],
  [
    "a database that did not match",
    { reward_info: { ...dbReward(1), db_check: { db_match: false, db_reward: 1 } } },
    {},
    0,
    ["reward-mismatch"],
  ],
  ["a zero whose checks were not kept", { reward_info: { reward: 0, reward_basis: ["DB"] } }, {}, 0, []],
  ["no transcript", { ...claiming(8, "99"), messages: null }, {}, 1, []],
  [
    "a message cut for size",
    { ...claiming(7, "99"), messages: [...messages, says("assistant", "[... 9 characters trimmed for size ...]")] },
    {},
    1,
    [],
  ],
])("with %s", async (_, fields, file, value, findings) => {
  const { metric, codes } = await run([simulation("a", 1, fields)], file);
  expect([metric("library", "pass^1")?.value, codes]).toEqual([value, findings]);
});

test("messages become steps, and neither model arguments nor raw replies are kept", async () => {
  const scored = await run([simulation("a", 1)]);
  expect(scored.episodes[0]?.steps.map((step) => step.messages?.map(({ role }) => role))).toEqual([
    ["user", "assistant"],
    ["tool", "assistant"],
  ]);
  expect(scored.episodes[0]?.steps[0]?.messages?.[1]?.tool_calls?.[0]?.function).toEqual({
    name: "renew",
    arguments: '{"book":7}',
  });
  expect(JSON.stringify(scored)).not.toContain(SECRET);
});

test("the seed and the limit on steps are parameters, and the model's arguments are not", async () => {
  const { report } = await run([simulation("a", 1)], { info: { ...info(), seed: 300, max_steps: 200 } });
  expect(report.parameters).toEqual({ max_steps: "200", seed: "300" });
});

test("the directory form reads a file for each simulation", async () => {
  const files = {
    "results.json": { info: info() },
    "simulations/x.json": simulation("a", 1),
    "simulations/y.json": simulation("b", 0),
  };
  expect((await score(folderWith(files))).metric("library", "pass^1")).toMatchObject({ value: 0.5, n: 2 });
});

test("a submission's domains are one run, and its percentages are claims", async () => {
  const { report } = await score(
    folderWith({
      "submission.json": { results: { library: { pass_1: 100, cost: null }, zoo: { pass_1: 60 }, retail: null } },
      "trajectories/a.json": { info: info(), simulations: [simulation("a", 1)] },
      "trajectories/b.json": { info: info("zoo"), simulations: [simulation("a", 0)] },
    }),
  );
  expect(report.others).toBeUndefined();
  expect(report.claims.map(({ track, outcome }) => [track, outcome])).toEqual([
    ["library", "agrees"],
    ["zoo", "differs"],
  ]);
});

test("a bad simulation is named", async () => {
  await expect(run([simulation("a", 1), { trial: 0 }])).rejects.toThrow(/r\.json, simulations 2: "task_id" is missing/);
});

describeShared("real tau2-bench files", () => {
  test("redoing every check agrees with a real telecom run, in which the user calls tools too", async () => {
    expect((await score(shared("corpus/tau2/gpt41-sft-telecom"))).codes).toEqual(["missing-tasks"]);
  });

  test("a file with shuffled ids is mislabelled, and not wrong", async () => {
    expect(new Set((await score(shared("corpus/tau2/toolorchestra-airline"))).codes)).toEqual(
      new Set(["mislabelled-task"]),
    );
  });
});
