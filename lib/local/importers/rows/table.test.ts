import fc from "fast-check";
import { expect, test } from "vitest";
import { UnclearColumns } from "@/lib/core/bundle";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";

const scored = (content: unknown, name = "r.csv", declared = {}) =>
  score(folderWith({ [name]: content }), { declared });

test.each([
  ["commas", "r.csv", 'task,answer,gold\na,"Lima, Peru",lima peru\nb,Oslo,Bern\n'],
  [
    "semicolons, spaces and capitals",
    "r.csv",
    "Task ID ; Model Answer ; Expected\r\n a ;Lima, Peru;lima peru\r\nb;Oslo;Bern",
  ],
  ["tabs in a text file", "r.txt", "id\tresponse\tgold\na\tLima\tLima\nb\t\tBern\n"],
  ["a title and empty rows", "r.csv", "sep=;\nMy run, May;;\n;;\nid;answer;gold;\n\na;Lima;Lima;\n;;\nb;Oslo;Bern;\n"],
  ["UTF-16", "r.tsv", Buffer.from("\ufeffid\tanswer\tgold\r\na\tLima\tLima\r\nb\tOslo\tBern\r\n", "utf16le")],
  ["an unnamed index, and `answer` as the gold", "r.csv", ",id,answer,prediction\n0,a,Lima,Lima\n1,b,Bern,Oslo\n"],
  ["a list of accepted answers", "r.csv", 'id|answer|gold\na|Lima|["Lima", "Callao"]\nb|Oslo|Bern\n'],
  ["verdicts alone", "r.csv", "id,correct\na,TRUE\nb,no\n"],
  [
    "JSON Lines",
    "r.jsonl",
    [
      { id: "a", output: "Lima", target: "Lima" },
      { id: "b", output: "", target: "Bern" },
    ],
  ],
  [
    "a JSON array",
    "r.json",
    [
      { id: "a", correct: "yes" },
      { id: "b", correct: 0 },
    ],
  ],
])("reads %s", async (_what, name, content) => {
  const { report, tasks } = await scored(content, name);
  expect(report).toMatchObject({ format: "table", findings: [] });
  expect(tasks.map(({ id, score }) => [id, score])).toEqual([
    ["a", 1],
    ["b", 0],
  ]);
});

test("reads numbers as spreadsheets write them, and an empty verdict as none", async () => {
  const { tasks } = await scored(
    "id;trial;verdict;seconds;input tokens;note\na;0;0,25;1.234,5;1.200;hi\na;1;75%;2;1 300;\nb;0;;;;\n",
  );
  expect(tasks.map(({ result }) => result)).toMatchObject([
    { verdict: 0.25, usage: { seconds: 1234.5, inputTokens: 1200 }, metadata: { note: "hi" } },
    { verdict: 0.75, trial: 1, usage: { inputTokens: 1300 } },
    { task: "b" },
  ]);
  expect(tasks[2].status).toBe("ungraded");
});

test.each([
  ["id,answer\na,Lima, Peru\n", /line 2: this row has 3 cells, and the header 2/],
  ["id,answer,gold\na,Lima,Lima\nb,Os", /line 3: this row has 2 cells/],
  ['id,answer\na,"Lima\n', /cannot be read.*Check its quotes/],
  ["id,verdict\na,maybe\n", /line 2: "verdict" is "maybe"/],
  ["id;verdict;seconds\na;1;1,234\n", /"1,234" could mark decimals or thousands/],
  ["id,answer,answer\na,b,c\n", /two columns are called "answer"/],
  ["id,answer,response\na,b,c\n", /could be in "answer" or "response"/],
])("refuses %j", (content, message) => expect(scored(content)).rejects.toThrow(message));

test("unclear columns come with a preview, and declaring them settles it", async () => {
  const table = "Nr,Said,Truth\n1,Lima,Lima\n2,Oslo,Bern\n";
  const error = await scored(table).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UnclearColumns);
  expect(error.preview).toMatchObject({
    columns: ["Nr", "Said", "Truth"],
    rows: [
      ["1", "Lima", "Lima"],
      ["2", "Oslo", "Bern"],
    ],
  });
  const { metric } = await scored(table, "r.csv", { taskColumn: "nr", answerColumn: "Said", goldColumn: "Truth" });
  expect(metric("main", "score")).toMatchObject({ value: 0.5, n: 2 });
  await expect(scored(table, "r.csv", { taskColumn: "No" })).rejects.toThrow('there is no column "No"');
});

test("results.jsonl with no manifest has every field of a bundle, and the steps beside it", async () => {
  const line = {
    task: "a",
    trial: 1,
    episode: "e",
    answer: { city: "Lima" },
    gold: { city: "Lima" },
    verdict: { empathy: 5 },
    retrieved: [{ id: "m", text: "Lima" }],
    slices: { hops: "2" },
    usage: { seconds: 2 },
  };
  const steps = [{ episode: "e", trial: 1, step: 1, memory: "Lima" }];
  const { tasks, episodes } = await score(
    folderWith({ "results.jsonl": [{ ...line, response: "raw" }], "steps.jsonl": steps }),
  );
  expect(tasks[0].result).toEqual({ ...line, metadata: { response: "raw" } });
  expect(episodes[0].steps).toHaveLength(1);
});

test("any quoted text comes back as it was, whatever the separator", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab ,;\t|"\né') });
  await fc.assert(
    fc.asyncProperty(
      fc.array(text, { minLength: 1, maxLength: 5 }),
      fc.constantFrom(...",;\t|"),
      async (answers, separator) => {
        const lines = answers.map((answer, index) => `t${index}${separator}"${answer.replaceAll('"', '""')}"`);
        const { tasks } = await scored([`id${separator}answer`, ...lines].join("\r\n"));
        expect(tasks.map(({ result }) => result.answer)).toEqual(answers);
      },
    ),
    { numRuns: 40 },
  );
});

test("a cell may hold checks as JSON, and whether a task is unanswerable as a word", async () => {
  const csv = 'task,reward,checks,unanswerable\na,1,"[{""name"": ""db"", ""passed"": false}]",False\n';
  const { codes, tasks } = await score(folderWith({ "run.csv": csv }));
  expect([codes, tasks[0].score, tasks[0].task.unanswerable]).toEqual([["reward-mismatch"], 0, false]);
});
