import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { readKey } from "@/lib/local/pipeline";
import { folderWith, jsonLines } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { describeShared, shared } from "@/lib/testing/shared";

const file = (
  sub_dataset: string,
  rows: [output: string, answer: unknown, more?: object][],
  averaged_metrics = {},
) => ({
  agent_config: { agent_name: "notes", model: "model-a" },
  dataset_config: { dataset: "Accurate_Retrieval", sub_dataset },
  data: rows.map(([output, answer, more], query_id) => ({
    output,
    answer,
    query: `For example: … Now Answer the Question: Where is depot ${query_id}?\nAnswer:`,
    query_id,
    substring_exact_match: true,
    ...more,
  })),
  averaged_metrics,
});

const FACTS = "factconsolidation_sh_6k";
const facts = (averaged = {}) =>
  file(
    FACTS,
    [
      ["Let me think.\nANSWER: Answer: the Leeds!\nDone", ["York", "Leeds"]],
      ["It is in Cork", [["Cork"]]],
      ["no idea", "no"],
      ["Bonn", ["Metz"]],
    ],
    averaged,
  );

test("string metrics are redone by the official rules, whatever the rows say", async () => {
  const { report, metric, tasks } = await score(
    folderWith({ "r.json": facts({ exact_match: 25, substring_exact_match: 75, f1: 35 }) }),
  );
  expect(report).toMatchObject({ benchmark: "memoryagentbench", system: "notes", reasoner: "model-a" });
  // F1 is 1, 2/5 and then 0 twice, as a gold of "no" shares no credit.
  expect(["substring", "exact", "f1"].map((id) => metric(FACTS, id).value)).toEqual([0.75, 0.25, 0.35]);
  expect(report.claims.map(({ outcome }) => outcome)).toEqual(["agrees", "agrees", "agrees"]);
  expect(tasks[1].task.question).toBe("Where is depot 1?");
  expect((await score(folderWith({ "r.json": facts({ substring_exact_match: 100 }) }))).codes).toContain(
    "claim-mismatch",
  );
});

test("a folder of sets is one run, and in-context learning grades only the parsed line", async () => {
  const icl = "icl_nlu_8296shot_balance";
  const labels = file(
    icl,
    [
      ["label: 43", ["43"]],
      ["43", ["4"]],
      ["Well\n7", ["7"]],
      ["7", ["7"]],
    ],
    { exact_match: 25 },
  );
  const films = file("recsys_redial_full", [["1. Up", ["12"], { "recsys_recall@5": 0.5 }]], { "recsys_recall@5": 50 });
  const { report, metric } = await score(
    folderWith({ "a.json": facts({ exact_match: 25 }), "b.json": labels, "c.json": films }),
  );
  expect([metric(icl, "exact").value, metric(icl, "substring").value]).toEqual([0.25, 0.75]);
  expect(report.others).toBeUndefined();
  expect(report.claims.map(({ track, outcome }) => [track, outcome])).toEqual(
    [FACTS, icl, "recsys_redial_full"].map((track) => [track, "agrees"]),
  );
});

test("LongMemEval's verdicts are joined by their line, and its contexts are the clusters", async () => {
  const rows = Array.from({ length: 120 }, (_, at) => [`Reply ${at}`, [`Gold ${at}`]]);
  const verdicts = rows.map(([, answer], at) => ({
    question_id: `id${at}`,
    question: `Question ${at}?`,
    answer,
    autoeval_label: { model: "judge-a", label: at < 30 },
  }));
  const { metric, tasks, report } = await score(
    folderWith({
      "longmemeval_s*_results.json": file("longmemeval_s*", rows),
      ".eval-results-notes-longmemeval_s*_results": jsonLines(verdicts),
    }),
  );
  expect([report.judge, report.system, report.others]).toEqual(["judge-a", "notes", undefined]);
  expect(metric("longmemeval_s", "judge")).toMatchObject({ value: 0.25, n: 120 });
  expect([tasks[59].task.cluster, tasks[60].task.cluster]).toEqual(["context 0", "context 1"]);
});

test.each(["Parquet", "JSON Lines"])(
  "the dataset as %s is a key, which numbers a set's questions through its contexts",
  async (form) => {
    const contexts = [
      [FACTS, [["York", "Leeds"], ["Cork"]]],
      ["longmemeval_s*", [["Two"]]],
      [FACTS, [["no"], ["Metz"]]],
    ].map(([source, answers]) => ({
      context: "Facts.",
      questions: answers.map(() => "Where?"),
      answers,
      metadata: { source, qa_pair_ids: ["a"] },
    }));
    const columnData = Object.keys(contexts[0]).map((name) => ({ name, data: contexts.map((row) => row[name]) }));
    const location = folderWith({
      data: form === "Parquet" ? Buffer.from(parquetWriteBuffer({ columnData })) : jsonLines(contexts),
    });
    const { key } = await readKey({ location });
    expect(key.tasks.map(({ track, task, cluster }) => [track, task, cluster]).slice(2)).toEqual([
      [FACTS, "2", "context 1"],
      [FACTS, "3", "context 1"],
      ["longmemeval_s", "0", undefined],
    ]);
    const { metric, codes } = await score(folderWith({ "r.json": facts() }), { key: location });
    expect([metric(FACTS, "substring"), codes]).toMatchObject([{ value: 0.75, n: 4, trust: "rescored" }, []]);
  },
);

describeShared("a real MemoryAgentBench run", () => {
  test("has the harness's own figure on every row", async () => {
    const { codes, tasks, report } = await score(shared("corpus/memoryagentbench/mem0-factconsolidation"));
    expect(codes).toEqual([]);
    expect(report.claims.map(({ outcome }) => outcome)).toEqual(["agrees", "agrees", "agrees"]);
    for (const { scores, result } of tasks) expect(scores.f1).toBeCloseTo(result.metadata.f1);
  });
});
