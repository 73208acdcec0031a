import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { memoryAfterEach } from "@/lib/testing/memory-after";
import { score } from "@/lib/testing/score";
import { describeShared, shared } from "@/lib/testing/shared";

const [BEES, LOOM] = ["Ada keeps bees", "Ada owns a loom"];
const asked = (question: string, answer: string, fact: string, system_response: string) => ({
  question,
  answer,
  system_response,
  question_type: "Basic Fact Recall",
  evidence: [{ memory_content: fact }],
  context: `Memories for user Ada:\n\n${JSON.stringify([BEES], null, 2)}\n`,
});
const questions = [
  asked("What does Ada keep?", "Bees", BEES, "Bees"),
  asked("What does Ada own?", "A loom", LOOM, "Unknown"),
];
const session = (said: string, fact: string, extracted_memories: string[]) => ({
  memory_points: [{ index: 1, memory_content: fact, memory_source: "system" }],
  dialogue: [{ role: "user", content: said, timestamp: "Sep 04, 2031, 09:05:32" }],
  extracted_memories,
});
const user = {
  uuid: "u1",
  sessions: [session("I keep bees.", BEES, [BEES]), { ...session("I own a loom.", LOOM, []), questions }],
};

const at = (ssession_id: number, fields: object) => ({ uuid: "u1", ssession_id, ...fields });
const point = (id: number, memory_content: string, memory_integrity_score: unknown, memory_source = "system") =>
  at(id, { memory_content, memory_source, memory_integrity_score });
const extracted = (memory_content: string, memory_accuracy_score: unknown, is_included_in_golden_memories: string) =>
  at(0, { memory_content, memory_accuracy_score, is_included_in_golden_memories });
const judged = (correct: number) => ({
  overall_score: {
    memory_integrity: { "recall(all)": 0.25, "recall(valid)": 1 / 3 },
    memory_accuracy: {
      "interference_accuracy(all)": 1 / 3,
      "target_accuracy(all)": 0.75,
      "weighted_accuracy(all)": 0.375,
    },
    memory_update: { "correct_update_memory_ratio(all)": 0.5, "omission_update_memory_ratio(all)": 0 },
    question_answering: { "correct_qa_ratio(all)": correct, "omission_qa_ratio(all)": 0.5 },
  },
  memory_integrity_records: [
    point(1, LOOM, 0),
    point(0, BEES, 2),
    point(0, "Ada sells honey", 1),
    point(0, "Ada has a garden", null),
    ...[0, 2, null].map((mark) => point(1, `Ada rides horse ${mark}`, mark, "interference")),
  ],
  memory_accuracy_records: [
    extracted(BEES, 2, "true"),
    extracted(BEES, 1, "True"),
    extracted("Ada hums", 0, "false"),
    extracted("Ada naps", null, "false"),
  ],
  memory_update_records: ["Correct", null].map((memory_update_type, n) =>
    at(1, { memory_content: `Ada has ${n} hives`, memory_update_type, memories_from_system: [BEES] }),
  ),
  question_answering_records: questions.map((question, n) =>
    at(1, { ...question, result_type: n ? "Omission" : "Correct" }),
  ),
});

test("a user who is saved as one document is read as a line would be", async () => {
  const { metric, episodes } = await score(folderWith({ "u1.json": user }));
  expect([metric("qa", "match"), episodes[0].id]).toMatchObject([{ value: 0.5, n: 2 }, "u1"]);
});

test("unjudged results give sessions, their extracted memories and a cause, and a repeated user counts once", async () => {
  const { episodes, metric, tasks, codes } = await score(folderWith({ "mine_eval_results.jsonl": [user, user] }));
  expect(memoryAfterEach(episodes[0])).toEqual([[BEES], [BEES]]);
  expect(episodes[0].outline[0]).toMatchObject({ step: 0, time: "2031-09-04T09:05:32Z", messages: 1 });
  expect(metric("qa", "match")).toMatchObject({ value: 0.5, n: 2 });
  expect(tasks[1]).toMatchObject({ result: { retrieved: [BEES] }, diagnosis: { cause: "never-stored", step: 1 } });
  expect(codes).toEqual(["repeated-line", "missing-tasks"]);
});

test("a harness that lists all of memory after each session adds each text once", async () => {
  const sessions = [
    session("I keep bees.", BEES, [BEES]),
    { ...session("I own a loom.", LOOM, [BEES, LOOM]), questions },
  ];
  const { episodes } = await score(folderWith({ "mine_eval_results.jsonl": [{ uuid: "u1", sessions }] }));
  expect(memoryAfterEach(episodes[0])).toEqual([[BEES], [BEES, LOOM]]);
});

test("judged records give the official figures, in which a failed verdict counts as 0", async () => {
  const { report, metric, codes, episodes } = await score(folderWith({ "stat.json": judged(0.5) }));
  expect(report.claims.map(({ outcome }) => outcome)).toEqual(Array(8).fill("agrees"));
  expect([metric("extraction", "recall").n, metric("accuracy", "target-accuracy").n]).toEqual([4, 2]);
  expect(codes.toSorted()).toEqual(["failed-verdicts", "missing-tasks"]);
  expect(memoryAfterEach(episodes[0])[0]).toEqual([BEES, "Ada hums", "Ada naps"]);
  expect((await score(folderWith({ "stat.json": judged(0.9) }))).codes).toContain("claim-mismatch");
});

test("the harness's whole folder is one run, with the conversations of one file and the verdicts of another", async () => {
  const { overall_score: _, ...lists } = judged(0.5);
  const { report, metric, episodes } = await score(
    folderWith({
      "mine_eval_results.jsonl": [user],
      "mine_eval_stat_result.json": judged(0.5),
      "tmp2/u1.json": lists,
      "tmp/u1.json": user,
    }),
  );
  expect([
    report.others,
    metric("qa", "judge").n,
    metric("accuracy", "accuracy").n,
    episodes[0].outline[0].messages,
  ]).toEqual([undefined, 2, 4, 1]);
  expect(report.claims.map(({ outcome }) => outcome)).toEqual(Array(8).fill("agrees"));
});

test("the dataset is a key of the questions, and the other tracks stay as the judge had them", async () => {
  const asIs = questions.map(({ system_response: _, context: __, ...question }) => question);
  const sessions = [session("I keep bees.", BEES, []), { ...session("I own a loom.", LOOM, []), questions: asIs }];
  const key = folderWith({ "HaluMem-Medium.jsonl": [{ uuid: "u1", persona_info: "Ada", sessions }] });
  const unjudged = await score(folderWith({ "mine_eval_results.jsonl": [user] }), { key });
  expect([unjudged.metric("qa", "match"), unjudged.codes]).toMatchObject([{ value: 0.5, n: 2, trust: "rescored" }, []]);
  expect(unjudged.tasks[1].diagnosis).toMatchObject({ cause: "never-stored", step: 1 });
  const { report, codes } = await score(folderWith({ "stat.json": judged(0.5) }), { key });
  expect([report.claims.map(({ outcome }) => outcome), codes]).toEqual([Array(8).fill("agrees"), ["failed-verdicts"]]);
});

describeShared("real HaluMem runs", () => {
  test("the judged one has its records on each track", async () => {
    const { metric } = await score(shared("corpus/halumem/judged"));
    expect([metric("extraction", "recall").n, metric("updating", "judge").n]).toEqual([211, 62]);
  }, 120_000);

  test("the unjudged one has every session and each distinct extracted memory", async () => {
    const { episodes, tasks } = await score(shared("corpus/halumem/unjudged"));
    expect([tasks.length, episodes[0].outline.length, episodes[0].outline.at(-1).entries]).toEqual([55, 25, 157]);
  }, 120_000);
});
