import { join } from "node:path";
import { expect, test } from "vitest";
import { readKey } from "@/lib/local/pipeline";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { describeShared, shared } from "@/lib/testing/shared";

const marks = (...scores: number[]) => scores.map((score) => ({ score, reason: "It says so." }));

const ofMem0 = (avg_score: number) => ({
  metadata: { eval_type: "beam", judge_model: "judge-a" },
  metrics_by_cutoff: { top_5: { overall: { total: 2, avg_score, accuracy: 100 } } },
  evaluations: [
    ["q0", "abstention", marks(1, 1)],
    ["q5", "event_ordering", marks(1, 0)],
  ].map(([number, question_type, nugget_scores], at) => ({
    question_id: `1M_0_${number}_${question_type}`,
    chat_size: "1M",
    question_type,
    question: `Question ${number}?`,
    cutoff_results: {
      top_5: { score: 1 - at / 2, generated_answer: at ? "First one, then two." : "I do not know.", nugget_scores },
    },
  })),
});

test("mem0's file is scored by its rubric marks, and its totals are checked", async () => {
  const { metric, report, tasks, codes } = await score(folderWith({ "r.json": ofMem0(0.75) }));
  expect(metric("1m", "judge")).toMatchObject({ value: 0.75, n: 2, abilities: { event_ordering: { value: 0.5 } } });
  expect(tasks.map(({ id, episode }) => [id, episode])).toEqual([
    ["1-abstention-0", "1m-1"],
    ["1-event_ordering-1", "1m-1"],
  ]);
  expect([report.claims.map(({ outcome }) => outcome), codes]).toEqual([["agrees", "unchecked"], ["missing-tasks"]]);
  expect((await score(folderWith({ "r.json": ofMem0(0.9) }))).codes).toContain("claim-mismatch");
});

const answers = (reply: string) => ({
  summarization: [{ question: "Sum up my plans.", rubric: ["a", "b"], llm_response: reply }],
  event_ordering: [{ question: "In what order?", rubric: ["a"], llm_response: reply }],
});
const judged = (mark: number) => ({
  summarization: [{ llm_judge_score: 0.5, llm_judge_responses: marks(1, mark) }],
  event_ordering: [{ llm_judge_score: 1, llm_judge_responses: marks(1), tau_norm: 0.25, final_score: 0.1 }],
});
const official = Object.fromEntries(
  [1, 2].flatMap((conversation) =>
    Object.entries({ light: 0.5, plain: 0 }).flatMap(([name, mark]) => [
      [`results/100K/${conversation}/${name}.json`, answers(`Said by ${name}.`)],
      [`results/100K/${conversation}/evaluation-${name}.json`, judged(mark)],
    ]),
  ),
);

test.each(["", "results/100K"])(
  "the official files join by path and position, with half marks and tau (from %j)",
  async (within) => {
    const { report, metric, tasks } = await score(join(folderWith(official), within));
    expect([report, ...report.others].map(({ system, tracks }) => [system, tracks[0].metrics.judge.value])).toEqual([
      ["light", 0.5],
      ["plain", 0.375],
    ]);
    expect(metric("100k", "judge")).toMatchObject({ n: 4, slices: { ordering: { tau: { n: 4 } } } });
    expect(tasks.find(({ id }) => id === "2-summarization-0").result).toMatchObject({
      answer: "Said by light.",
      verdict: 0.75,
      episode: "100k-2",
    });
  },
);

const dataset = Object.fromEntries(
  [1, 2].flatMap((conversation) => [
    [
      `chats/100K/${conversation}/probing_questions/probing_questions.json`,
      {
        summarization: [
          { question: "Sum up my plans.", ideal_summary: "A shed.", rubric: ["a"], source_chat_ids: { first: [2] } },
        ],
        event_ordering: [
          { question: "In what order?", answer: "Roof last.", rubric: ["a"], source_chat_ids: [[0], 2] },
        ],
      },
    ],
    [
      `chats/100K/${conversation}/chat.json`,
      ["March-15-2024", "April-02-2024"].map((time_anchor, at) => ({
        batch_number: at + 1,
        turns: [
          [
            { role: "user", id: 2 * at, time_anchor, content: "I build a shed." },
            { role: "assistant", id: 2 * at + 1, content: "Good." },
          ],
        ],
      })),
    ],
  ]),
);

test("the chats folder is a key, which has the ids that results get and only the turns with evidence", async () => {
  const location = folderWith(dataset);
  const { key, benchmark } = await readKey({ location });
  expect([benchmark, key.find("2-summarization-0")]).toMatchObject([
    "beam",
    [{ track: "100k", episode: "100k-2", gold: "A shed.", evidence: ["2"] }],
  ]);
  expect(key.sessions.get("100k-2")).toMatchObject([
    { step: 1, time: "2024-03-15T00:00:00Z", messages: [{ id: "0" }] },
    { step: 2, messages: [{ id: "2" }] },
  ]);
  const { metric, codes } = await score(folderWith(official), { key: location });
  expect([metric("100k", "judge"), codes]).toMatchObject([{ value: 0.5, n: 4 }, []]);
  await expect(readKey({ location: join(location, "chats/100K/1") })).rejects.toThrow("which split");
});

describeShared("a real BEAM run", () => {
  test("has its stated score on each ability", async () => {
    const { codes, report } = await score(shared("corpus/beam/mem0-1m"));
    expect(codes).toEqual([]);
    expect(report.claims.filter(({ outcome }) => outcome === "agrees").length).toBeGreaterThanOrEqual(11);
  });
});
