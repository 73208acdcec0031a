import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";

const TURNS = ["system", "user", "assistant", "tool", "assistant", "tool"];

/** An instance whose last call was shortened from 300 tokens to 100. */
const instance = (id: string, memory_strategy: string, kept: number, roles = TURNS) => ({
  [`trajectories/${id}_replay.json`]: {
    instance_id: id,
    memory_strategy,
    reward: 1,
    messages: [...roles, "assistant"].map((role) => ({ role, content: "text" })),
  },
  [`trajectories/${id}_training.json`]: {
    steps: [
      {
        memory: {
          original_msgs: roles.length + 1,
          filtered_msgs: kept,
          original_tokens: 300,
          filtered_tokens: 100,
          was_compacted: true,
        },
      },
    ],
  },
});
const summary = (avg_compression_ratio: number) => ({
  "summary.json": {
    config: { memory_type: "pipeline_masking_structured" },
    results: { total_instances: 2 },
    memory_stats: { avg_compression_ratio },
    instance_results: [
      { instance_id: "a", status: "Submitted", reward: 1 },
      { instance_id: "crashed", status: "Error", reward: 0 },
    ],
  },
});
const cut = (id: string) => instance(id, "PipelineMemory", 4);
const onlyMasked = (id: string) => instance(id, "PipelineMemory", 6);

test.each([
  ["the harness's mean vouches for a doubtful log", { ...cut("a"), ...summary(3.004) }, 3],
  ["the harness's mean differs", { ...cut("a"), ...summary(3.3) }, undefined],
  ["the harness's mean differs from a log that raised no doubt", { ...onlyMasked("a"), ...summary(3.3) }, undefined],
  ["a log raises no doubt, and there is no summary", onlyMasked("a"), 3],
  ["one log is doubtful, and there is no summary", { ...onlyMasked("a"), ...cut("b") }, undefined],
  ["a doubtful log is from before --resume", { ...cut("a"), ...cut("b"), ...summary(3) }, undefined],
  ["a reply was malformed, and there is no summary", instance("a", "PipelineMemory", 7, [...TURNS, "user"]), undefined],
])("compression when %s", async (_, files, expected) => {
  const { metric, codes } = await score(folderWith(files));
  expect(metric("swe-gym", "compression")?.value).toBe(expected);
  expect(codes.includes("compression-unknown")).toBe(expected === undefined);
});

test("a run without a compression of its own shows the harness's", async () => {
  const { report } = await score(folderWith({ ...cut("a"), ...summary(3.3) }));
  expect(report.claims).toMatchObject([{ metric: "compression", claimed: 3.3, recomputed: null }]);
  expect(report.findings).toMatchObject([{ severity: "info", message: expect.stringContaining("gives 3.30") }]);
});
