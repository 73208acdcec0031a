import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { memoryAfterEach } from "@/lib/testing/memory-after";
import { score } from "@/lib/testing/score";

const row = (instance_id: string, score: number, more: object = {}) => ({ instance_id, score, recall: 0.5, ...more });
const benchmark = (strata: Record<string, Record<string, [number, object[]]>>) => ({
  per_stratum: Object.fromEntries(
    Object.entries(strata).map(([stratum, runs]) => [
      stratum,
      {
        strategies: Object.fromEntries(
          Object.entries(runs).map(([name, [avg_score, per_instance]]) => [name, { avg_score, per_instance }]),
        ),
      },
    ]),
  ),
});
const run = (file: object, options: object = {}) => score(folderWith({ "out.json": file }), options);

test("shape A: strata are slices, errors score 0, and ir_passthrough is the full history", async () => {
  const { report, metric } = await run(
    benchmark({
      "3hop": { ir_passthrough: [1, [row("a", 1)]], ir_bm25: [0.25, [row("a", 0.5), row("b", 0, { error: "boom" })]] },
      "4hop": { ir_bm25: [1, [row("a", 1)]] },
    }),
  );
  expect(metric("dr", "score")).toMatchObject({
    value: 0.5,
    n: 3,
    slices: { stratum: { "3hop": { value: 0.25 }, "4hop": { value: 1 } } },
  });
  expect(report).toMatchObject({
    system: "ir_bm25",
    claims: [{ outcome: "agrees" }, { outcome: "agrees" }],
  });
  expect(report.findings).toEqual([]);
  expect(report.others).toMatchObject([
    { baseline: "full-history", findings: [{ code: "not-no-memory", severity: "info" }] },
  ]);
});

test("a crash counts as no recall, as in the harness's mean", async () => {
  const per_instance = [row("a", 1, { recall: 0.5 }), row("b", 0, { recall: 0, error: "boom" })];
  const { metric, report } = await run({
    per_stratum: { "3hop": { strategies: { ir_bm25: { avg_score: 0.5, avg_recall: 0.25, per_instance } } } },
  });
  expect(report.findings).toEqual([]);
  expect(metric("dr", "fact-recall")).toMatchObject({ value: 0.25, n: 2 });
});

test("if every task crashed, no recall was measured, and the harness's zero is shown as its claim", async () => {
  const per_instance = [row("a", 0, { recall: 0, error: "boom" })];
  const { metric, report } = await run({
    per_stratum: { "3hop": { strategies: { ir_bm25: { avg_score: 0, avg_recall: 0, per_instance } } } },
  });
  expect([metric("dr", "score")?.value, metric("dr", "fact-recall")]).toEqual([0, undefined]);
  expect(report.claims[1]).toMatchObject({ metric: "fact-recall", claimed: 0, outcome: "unchecked" });
});

test("ir_passthrough cannot be declared to have no memory", async () => {
  const { report } = await run(benchmark({ "3hop": { ir_passthrough: [1, [row("a", 1)]] } }), {
    declared: { baseline: "no-memory" },
  });
  expect(report.findings).toMatchObject([{ code: "not-no-memory", severity: "error" }]);
});

test("the dataset's repeated ids all count, but no more than it has", async () => {
  const honest = await run(benchmark({ "4hop": { ir_bm25: [0.5, [row("a", 1), row("a", 0)]] } }));
  expect([honest.metric("dr", "score")?.value, honest.codes]).toEqual([0.5, ["shared-ids"]]);
  expect((await run(benchmark({ "4hop": { ir_bm25: [1, Array(9).fill(row("a", 1))] } }))).codes).toContain(
    "duplicate-task",
  );
});

test("a judge's mark is not clamped", async () => {
  const figure = (await run(benchmark({ "3hop": { ir_bm25: [1.25, [row("a", 1.5), row("b", 1)]] } }))).metric(
    "dr",
    "score",
  );
  expect(figure).toMatchObject({ value: 1.25, n: 2, high: 1.5 });
});

test("shape B: a file for each stratum is one run, and each total is checked on its own", async () => {
  const file = (avg_score: number) => ({
    eval_model: "model-a",
    strategy: "ir_bm25",
    eviction_mode: "window",
    window_size: 3,
    num_instances: 1,
    avg_score,
    per_instance: [row("a", 1, { note_fact_recall: 0, turn_notes: [{ turn: 0, notes_length: 0 }] })],
  });
  const { report, episodes } = await score(
    folderWith({ "3hop_verified_eval_ir_bm25.json": file(1), "56hop_clean_eval_ir_bm25.json": file(0.2) }),
  );
  expect(report).toMatchObject({
    reasoner: "model-a",
    judge: "model-a",
    parameters: { eviction_mode: "window", window_size: "3" },
    claims: [{ outcome: "agrees" }, { outcome: "differs", scope: "stratum 56hop" }],
  });
  expect(episodes).toEqual([]);
});

test.each([
  ["C", "eval_model", "ir_passthrough", "full-history"],
  ["E", "model", "none", "no-memory"],
])("shape %s: each strategy's columns are a run", async (_, modelField, base, baseline) => {
  const per_instance = [5, 6].map((num_hops) => ({
    instance_id: `i${num_hops}`,
    num_hops,
    score_a: 1,
    [`score_${base}`]: 0,
    score_x: num_hops / 10,
    recall_x: 1,
  }));
  const { report, metric } = await run({
    [modelField]: "model-a",
    strategies: [base, "x"],
    num_instances: 2,
    avg_score_x: 0.55,
    per_instance,
  });
  expect(metric("dr", "score")?.slices.stratum?.["56hop"]?.value).toBeCloseTo(0.55);
  expect(report).toMatchObject({
    system: "x",
    reasoner: "model-a",
    claims: [{ outcome: "agrees" }],
    others: [{ baseline }],
  });
});

const instance = (instance_id: string) => ({
  instance_id,
  question: "Who keeps it?",
  answer: "Ona",
  num_hops: 4,
  grounding_facts: [
    { fact_id: "f", content: "Harbour built overnight", intermediate_answer: "Velm" },
    { fact_id: "g", content: "Lighthouse keeper retired", intermediate_answer: "" },
  ],
  memory_required_facts: ["f", "g"],
});
const noted = (instance_id: string, note_fact_recall: number) => ({
  instance_id,
  score_e: 1,
  note_fact_recall,
  final_notes: "in Velm",
  turn_notes: [
    { turn: 0, notes: "a harbour" },
    { turn: 1, notes: "in Velm" },
  ],
});
const notes = (ids: string[], per_instance: object[]) =>
  run(
    { model: "model-a", strategy: "basic", avg_score_e: 1, per_instance },
    { key: folderWith({ "set.jsonl": ids.map(instance) }) },
  );

test("shape D: notes are steps, and the key finds the stratum and redoes fact recall", async () => {
  const { metric, episodes, codes } = await notes(["a"], [noted("a", 1)]);
  expect(episodes.map(memoryAfterEach)).toEqual([[["a harbour"], ["in Velm"]]]);
  expect(metric("dr", "fact-recall")).toMatchObject({
    value: 0.5,
    trust: "rescored",
    slices: { stratum: { "4hop": { n: 1 } } },
  });
  expect([metric("dr", "score")?.trust, codes]).toEqual(["checked", ["measure-mismatch"]]);
});

test("rows that share an id in the key keep their own recall, since they cannot be matched", async () => {
  const { metric, codes } = await notes(["a", "a"], [noted("a", 1), noted("a", 0.5)]);
  expect(metric("dr", "fact-recall")).toMatchObject({ value: 0.75, trust: "checked" });
  expect(codes).toEqual(["shared-ids"]);
  expect((await notes(["a"], [noted("a", 0.5), noted("a", 0.5)])).codes).toContain("duplicate-task");
});
