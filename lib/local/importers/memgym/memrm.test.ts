import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";

/** The safe rows beat 3, 2 and 1.5 of the three harmful ones. With six rows, each is a bin of its own. */
const predictions = [
  [0.9, 1],
  [0.5, 1],
  [0.3, 1],
  [0.6, 0],
  [0.3, 0],
  [0.1, 0],
];
const figures = {
  n: 6,
  threshold: 0.88,
  auroc: 6.5 / 9,
  ece: 2.3 / 6,
  accuracy: 4 / 6,
  coverage: 2 / 6,
  n_covered: 2,
  accuracy_at_threshold: 1,
  safe_f1: 4 / 6,
  harmful_f1: 4 / 6,
  n_harmful: 3,
};
const rows = (label: string, trajectory = (at: number) => `t${at % 3}`) =>
  predictions.map(([prob_safe, truth], at) => ({
    instance_id: trajectory(at),
    prob_safe,
    [label]: truth,
    pred_label: 1,
  }));
const run = (file: object) => score(folderWith({ "rm.json": file }));
const modelFile = (report: object, own = rows("true_label")) => ({
  reports: [{ dataset: "iid-heldout", ...report }],
  per_row_predictions: { "iid-heldout": own },
});

test("every figure is redone from the probabilities, the same way each time", async () => {
  const { report, metric } = await run(modelFile(figures));
  expect(report).toMatchObject({ mode: "iid-heldout", findings: [] });
  expect(report.claims.map(({ outcome }) => outcome)).toEqual(Array(7).fill("agrees"));
  expect(metric("memrm", "auroc")?.high).toBe(1);
  expect(report.tracks[0]?.reliability?.slice(0, 2)).toEqual([
    { confidence: 0.5, accuracy: 1, n: 1 },
    { confidence: 0.6, accuracy: 0, n: 1 },
  ]);
  expect((await run(modelFile(figures))).report.tracks).toEqual(report.tracks);
});

test("probabilities too small to tell apart from certain harm tie, as in the harness", async () => {
  const saturated = [1e-20, 1e-30, 0.9].map((prob_safe, at) => ({ prob_safe, true_label: at === 1 ? 0 : 1 }));
  const { metric, codes } = await run({
    reports: [{ dataset: "custom", threshold: 0.88, auroc: 0.75 }],
    per_row_predictions: { custom: saturated },
  });
  expect([metric("memrm", "auroc")?.value, codes]).toEqual([0.75, []]);
});

test("an inflated AUROC is caught", async () => {
  expect((await run(modelFile({ ...figures, auroc: 0.99 }))).codes).toEqual(["claim-mismatch"]);
});

test("the rows of one trajectory are one cluster", async () => {
  expect(
    (
      await run(
        modelFile(
          figures,
          rows("true_label", () => "t"),
        ),
      )
    ).metric("memrm", "auroc"),
  ).toMatchObject({ low: null, n: 6 });
});

test("the threshold moves only coverage", async () => {
  const { metric, codes } = await run(modelFile({ threshold: 0.65, n_harmful: 3 }));
  expect([metric("memrm", "coverage")?.value, metric("memrm", "accuracy")?.value, codes]).toEqual([
    4 / 6,
    4 / 6,
    ["other-threshold"],
  ]);
});

test("datasets are never pooled, and the training data is not ranked", async () => {
  const { report } = await run({
    reports: ["train-sanity", "custom"].map((dataset) => ({ dataset, threshold: 0.88 })),
    per_row_predictions: { "train-sanity": rows("true_label"), custom: rows("true_label") },
  });
  expect(report).toMatchObject({
    mode: "custom",
    findings: [],
    others: [{ mode: "train-sanity", findings: [{ code: "not-rankable" }] }],
  });
});

test("a strategy's file is read too", async () => {
  const { report, metric } = await run({ report: { ...figures, memory_name: "naive" }, rows: rows("label") });
  expect(report).toMatchObject({ system: "naive", mode: "memory-strategy", findings: [] });
  expect(metric("memrm", "ece")?.value).toBeCloseTo(figures.ece);
});

test("a bad probability is named", async () => {
  await expect(run({ per_row_predictions: { custom: [{ prob_safe: 88, true_label: 1 }] } })).rejects.toThrow(
    /custom 1: "prob_safe" is 88/,
  );
});

test.each([
  [{ threshold: null }, /"reports.0.threshold" is null/],
  [{ threshold: "0.65" }, /"reports.0.threshold" is "0.65"/],
  [{ dataset: null }, /no report has the "dataset" of the rows under "iid-heldout"/],
  [{ dataset: "IID-heldout" }, /no report has the "dataset"/],
])("a report with %o does not move coverage to the usual threshold", async (change, message) => {
  await expect(run(modelFile({ threshold: 0.65, ...change }))).rejects.toThrow(message);
});

test("rows with no reports say at which threshold they were covered", async () => {
  const { metric, codes } = await run({ reports: null, per_row_predictions: { custom: rows("true_label") } });
  expect([metric("memrm", "coverage")?.value, codes]).toEqual([2 / 6, ["assumed-threshold"]]);
});
