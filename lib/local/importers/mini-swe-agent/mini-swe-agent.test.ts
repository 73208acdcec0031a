import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";

const trajectory = (submission = "diff") => ({
  info: {
    exit_status: "Submitted",
    submission,
    config: { model: { model_name: "model-a", model_kwargs: { x: "private" } } },
  },
  messages: [
    { role: "user", content: "Fix it." },
    { role: "assistant", content: "Done.", extra: { response: { usage: { prompt_tokens: 9 } } } },
  ],
  trajectory_format: "mini-swe-agent-1",
});
const report = (resolved: boolean, failure: string[] = []) => ({
  patch_exists: true,
  resolved,
  tests_status: { FAIL_TO_PASS: { failure: [] }, PASS_TO_PASS: { failure }, PASS_TO_FAIL: { failure: ["ignored"] } },
});

test("the verdict comes from the tests of a flat or a nested report", async () => {
  const scored = await score(
    folderWith({
      "a.traj.json": trajectory(),
      "b.traj.json": trajectory(),
      "c.traj.json": trajectory(""),
      "logs/a/report.json": report(true),
      "logs/other/report.json": { b: report(true, ["test_x"]) },
    }),
  );
  expect(scored.report).toMatchObject({ benchmark: null, system: "mini-swe-agent", reasoner: "model-a" });
  expect(scored.metric("main", "score")).toMatchObject({ value: 1 / 3, n: 3 });
  expect(scored.codes).toEqual(["reward-mismatch"]);
  expect(scored.tasks[0]?.result).toMatchObject({ answer: "diff", usage: { inputTokens: 9 } });
  expect(JSON.stringify(scored)).not.toContain("private");
});

test("submitted does not mean solved", async () => {
  expect((await score(folderWith({ "a.traj.json": trajectory() }))).codes).toEqual(["not-rankable"]);
});

test("two folders with the same instances are two runs, each with its own report", async () => {
  const { report: lead } = await score(
    folderWith({
      "all/x/a.traj.json": trajectory(),
      "all/x/run.json": { total_instances: 1, resolved_ids: ["a"] },
      "all/y/a.traj.json": trajectory(),
      "all/y/run.json": { total_instances: 1, resolved_ids: [], unresolved_ids: ["a"] },
    }),
  );
  expect(
    [lead, ...(lead.others ?? [])].map((run) => [run.tracks[0]?.metrics.score?.value, run.claims[0]?.outcome]),
  ).toEqual([
    [1, "agrees"],
    [0, "agrees"],
  ]);
});

test("a trajectory from the Responses API has the same steps as a chat's", async () => {
  const reply = (text: string, calls: object[] = []) => ({
    object: "response",
    output: [
      { type: "reasoning", content: null },
      { type: "message", content: [{ type: "output_text", text }] },
      ...calls,
    ],
    usage: { input_tokens: 7, output_tokens: 2 },
  });
  const messages = [
    { role: "user", content: "Fix it." },
    reply("Looking.", [{ type: "function_call", call_id: "c", name: "bash", arguments: "{}" }]),
    { type: "function_call_output", call_id: "c", output: "a.py" },
    reply("Done."),
  ];
  const { tasks, episodes } = await score(folderWith({ "a.traj.json": { ...trajectory(), messages } }));
  expect(tasks[0]?.result).toMatchObject({ usage: { inputTokens: 14, outputTokens: 4 } });
  expect(episodes[0]?.steps.map((step) => step.messages)).toMatchObject([
    [
      { role: "user" },
      { role: "assistant", content: "Looking.", tool_calls: [{ id: "c", function: { name: "bash" } }] },
    ],
    [
      { role: "tool", content: "a.py", tool_call_id: "c" },
      { role: "assistant", content: "Done." },
    ],
  ]);
});
