import { join } from "node:path";
import { expect, test } from "vitest";
import { scoreLocally } from "@/lib/local/pipeline";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";

/** Each line is a task of LoCoMo's `qa` track, with its key's fields and its result's. */
function filesOf(lines, manifest = { benchmark: "locomo" }, track = "qa") {
  const folder = folderWith({
    "key.jsonl": lines.map(({ answer, verdict, error, retrieved, ...task }, n) => ({ task: `t${n}`, track, ...task })),
    "run/manifest.json": { format: "memboard/1", system: "Test", ...manifest },
    "run/results.jsonl": lines.map(({ answer, verdict, error, retrieved }, n) => ({
      task: `t${n}`,
      answer,
      verdict,
      error,
      retrieved,
    })),
  });
  return { path: join(folder, "run"), key: join(folder, "key.jsonl") };
}

function scored(...given) {
  const { path, key } = filesOf(...given);
  return score(path, { key });
}

const WHEN = { question: "When did Ines sell the boat?", gold: "7 May 2021" };
const WHERE = { question: "Where does Ines live?", gold: "Tartu" };

test.each([
  [{ ...WHEN, answer: "8 May 2021" }, "failed", "wrong-date", null],
  [{ ...WHEN, answer: "8 May 2021", verdict: true }, "failed", "wrong-date", "judge-only"],
  [{ ...WHEN, answer: "She sold it on May 7, 2021, to a neighbour from down the road." }, "passed", null, null],
  [{ ...WHERE, answer: "I don't know.", verdict: true }, "failed", "refused", "judge-only"],
  [{ ...WHERE, answer: "Riga", verdict: false }, "failed", "wrong", null],
  [{ ...WHERE, error: "timed out" }, "failed", "error", null],
  [{ ...WHERE, verdict: true }, "passed", null, null],
  [{ ...WHERE, verdict: false }, "failed", "wrong", null],
])("%j is %s, with the miss %s and the dispute %s", async (line, status, miss, dispute) => {
  const { tasks, report } = await scored([line]);
  expect(tasks[0]).toMatchObject({ status, miss, dispute });
  expect(report.tracks[0].misses).toEqual(miss ? { [miss]: 1 } : {});
  expect(tasks[0].cause !== null).toBe(status === "failed");
});

test("a wrong date fails on a track that is ranked by F1, and a right answer in other words does not", async () => {
  const lines = [
    { ...WHEN, grader: "f1", answer: "8 May 2021" },
    { ...WHERE, grader: "f1", answer: "These days she lives in the town of Tartu." },
  ];
  const { tasks } = await scored(lines, {}, "main");
  expect(tasks).toMatchObject([
    { status: "failed", miss: "wrong-date", score: expect.closeTo(2 / 3) },
    { status: "wording-miss", miss: null, cause: null },
  ]);
});

const judged = (count, answer, verdict) => Array.from({ length: count }, () => ({ ...WHERE, answer, verdict }));

test("verdicts that accept refusals are implausible, and a judge's rare slip is not", async () => {
  const careless = await scored([...judged(30, "Tartu", true), ...judged(10, "Unknown", true)]);
  expect(careless.report.findings).toContainEqual(
    expect.objectContaining({
      code: "implausible-verdicts",
      severity: "warning",
      message: expect.stringContaining("10 of the 10"),
    }),
  );
  const careful = await scored([...judged(30, "Tartu", true), ...judged(9, "Unknown", false), ...judged(1, "", true)]);
  expect(careful.codes).not.toContain("implausible-verdicts");
});

test("error messages given as answers are counted in a finding, and stay in the figure", async () => {
  const { report, metric } = await scored([...judged(2, "Tartu"), ...judged(2, "Error: connection reset by peer")]);
  expect(metric("qa", "match")).toMatchObject({ value: 0.5, n: 4 });
  expect(report.findings.find(({ code }) => code === "error-as-answer").message).toContain(
    "2 answers are error messages",
  );
});

test("the funnel follows the tasks that passed too, with or without a pack", async () => {
  const asked = (answer, retrieved) => ({ ...WHERE, facts: [{ text: "Ines lives in Tartu" }], answer, retrieved });
  const has = ["Ines lives in Tartu"];
  const lines = [asked("Tartu", has), asked("Tartu", has), asked("Tartu", has), asked("Riga", has), asked("Riga", [])];
  const { report, tasks } = await scored(lines);
  expect(report.tracks[0].funnel).toMatchObject({
    told: 5,
    stages: { retrieved: { tasks: 4, cost: expect.closeTo(0.75 / 5) }, answered: { tasks: 3, cost: 0.2 } },
  });
  expect(tasks.map(({ lostAt }) => lostAt)).toEqual(["nowhere", "nowhere", "nowhere", "answered", "retrieved"]);
  const [alone] = await scoreLocally(filesOf(lines));
  expect(alone.report).toEqual(report);
});

test.each([
  ["-5", "5", "failed"],
  ["5", "-5", "failed"],
  ["It fell to −5 overnight", "-5", "passed"],
  ["- 5", "5", "passed"],
])("a sign is part of a figure: %s for %s is %s", async (answer, gold, status) => {
  expect((await scored([{ question: "How cold was it?", gold, answer }])).tasks[0].status).toBe(status);
});
