import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { memoryAfterEach } from "@/lib/testing/memory-after";
import { score } from "@/lib/testing/score";
import { describeShared, shared } from "@/lib/testing/shared";

const asked = (truth: string, chosen: string) => ({
  query: "Which bicycle suits me?",
  // The same number, though one counts from 0 and the other from 1.
  answer: 1,
  response: 1,
  answer_state: [truth],
  response_state: [chosen],
  answer_choice: `One for a ${truth}`,
  json_error: false,
  scores: { accuracy: Number(truth === chosen) },
});
const probed = (truth: string, said: string, write_pos: number) => ({
  results: [{ info_type: "daily_route", answer_state: truth, response_state: said, write_pos }],
});

/** Right; then a read failure, a write failure, and a wrong answer whose probe passes. */
const user = (folder: string, type = "awi") => ({
  [`${folder}/agent_config.json`]: {
    type,
    name: `my-${type}`,
    llm_config: { llm_model: "tiny", api_key: "hunter2hunter2", max_tokens: 512 },
    agent_config: { local_length: 4 },
  },
  [`${folder}/overall_results.json`]: [
    [asked("flat_road", "flat_road")],
    [asked("flat_road", "steep_hill")],
    [asked("steep_hill", "flat_road")],
    [asked("steep_hill", "flat_road")],
  ],
  [`${folder}/diagnosis_results.json`]: [
    [probed("flat_road", "flat_road", 0)],
    [probed("flat_road", "steep_hill", 0)],
    [probed("steep_hill", "flat_road", 2)],
    [probed("steep_hill", "steep_hill", 2)],
  ],
  [`${folder}/interactions/period_00.json`]: [
    [{ role: "user", content: "[Current Time: 2021-07-01 20:54:33]\nIt is flat." }],
  ],
  [`${folder}/agent_states/period_00/msg_history.json`]: [{ role: "user", content: "It is flat." }],
  ...(type === "awi" && {
    [`${folder}/agent_states/period_00/in_context_memory.json`]: [{ label: "way_to_work", value: "flat" }],
    [`${folder}/agent_states/period_01/in_context_memory.json`]: [{ label: "way_to_work", value: "long" }],
  }),
});

function causeByProbes({ result: { factProbes } }) {
  if (factProbes.some(({ written }) => !written)) return "never-stored";
  return factProbes.some(({ read }) => !read) ? "not-retrieved" : "misread";
}
const failed = (tasks) => tasks.filter(({ status }) => status === "failed");

test("a note with no label, a message with no content and a config with no name are read", async () => {
  const { metric, episodes } = await score(
    folderWith({
      ...user("u1"),
      "u1/agent_config.json": { type: "awi", name: null },
      "u1/interactions/period_00.json": [[{ role: "assistant" }]],
      "u1/agent_states/period_00/in_context_memory.json": [{ label: "", value: "flat" }],
    }),
  );
  expect([metric("base", "accuracy")?.value, memoryAfterEach(episodes[0])[0]]).toEqual([0.25, ["flat"]]);
});

test("probes whose answers are lost are refused, and not read as a table", async () => {
  const upload = folderWith({ ...user("u1"), "u1/overall_results.json": "" });
  await expect(score(upload)).rejects.toThrow("no overall_results.json that can be read");
});

test("the states decide each answer, and the probes tell writing from reading", async () => {
  const run = await score(folderWith(user("u1")));
  expect(run.report).toMatchObject({ benchmark: "amemgym", system: "my-awi", reasoner: "tiny", findings: [] });
  expect(run.report.parameters).toEqual({ local_length: "4", max_tokens: "512" });
  expect(run.metric("base", "accuracy")).toMatchObject({ value: 1 / 4, n: 4, trust: "checked" });
  expect(failed(run.tasks).map(causeByProbes)).toEqual(["not-retrieved", "never-stored", "misread"]);
  expect(run.tasks[2].result).toMatchObject({
    task: "u1#2-0",
    step: 2,
    factProbes: [{ fact: "daily route: steep hill", step: 2, written: false, read: false }],
  });
  expect(run.episodes[0].steps).toMatchObject([
    { time: "2021-07-01T20:54:33Z", delta: { changes: [{ op: "add", text: "way to work: flat" }] } },
    { delta: { changes: [{ op: "update", id: "way_to_work" }] } },
  ]);
  expect(JSON.stringify(run)).not.toContain("hunter2");
});

test("a user's folder alone has the same task ids, and the native agent's history is its memory", async () => {
  const { tasks, episodes } = await score(join(folderWith(user("u1", "native")), "u1"));
  expect(tasks[0].id).toBe("u1#0-0");
  expect(episodes[0].steps[0].delta.changes).toMatchObject([{ text: "user: It is flat." }]);
});

test("two agents are two runs, with the native one as the baseline and the upper bound left out", async () => {
  const upperBound = { "ub/utilization_results.json": [[[asked("a", "a")]]] };
  const { report } = await score(
    folderWith({ ...user("a/u1", "native"), ...user("b/u1"), ...user("b/u2"), ...upperBound }),
  );
  expect(report).toMatchObject({ system: "my-awi", tracks: [{ answered: 8 }], others: [{ baseline: "full-history" }] });
  await expect(score(folderWith(upperBound))).rejects.toThrow(/upper bound.*Upload an agent's folder/);
});

test("metrics that the states do not bear out are a mismatch, and their NaN padding is no fault", async () => {
  const withMetrics = (second: number) =>
    score(
      folderWith({ ...user("u1"), "u1/overall_metrics.json": `{"accuracy": [[1], [${second}], [0], [0], [NaN]]}` }),
    );
  expect((await withMetrics(0)).codes).toEqual([]);
  expect((await withMetrics(1)).codes).toEqual(["claim-mismatch"]);
});

describeShared("real AMemGym runs", () => {
  test.each(["amemgym/qwen-awi", "amemgym/qwen-native"])("the probes of %s give its causes", async (path) => {
    const expected = JSON.parse(readFileSync(shared("corpus/expected.json"), "utf8")).find(
      (entry) => entry.path === path,
    );
    const counts = {};
    for (const cause of failed((await score(shared("corpus", path))).tasks).map(causeByProbes))
      counts[cause] = (counts[cause] ?? 0) + 1;
    expect(counts).toEqual(expected.causes);
  });
});
