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
  ["task,answer,gold\n", /r.csv: this table has a header and no rows/],
  ["My run\n\nquestion;prediction\n;\n", /has a header and no rows/],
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

test.each([
  [
    "`success` beside answers and gold says only that the call ended",
    "id,prediction,gold,success\na,Porto,Lima,True\nb,Bern,Bern,True\n",
    0.5,
    2,
  ],
  ["`success` alone is the reward", "id,success\na,True\nb,False\n", 0.5, 2],
  [
    "an error flag of 0 is no error",
    "task,answer,gold,error\na,Lima,Lima,0\nb,Oslo,Oslo,0.0\nc,Bern,Bern,1\nd,Rome,Rome,\n",
    0.75,
    4,
  ],
  ["a status of error scores the worst value", "task,verdict,status\na,1,ok\nb,,error\n", 0.5, 2],
  ["a list as pandas prints it", ",task,answer,gold\n0,a,Lisboa,\"['Lisbon', 'Lisboa']\"\n", 1, 1],
  ["a bare `score` does not replace the grade by the gold", "id,answer,gold,score\na,Lima,Oslo,1\n", 0, 1],
  ["questions in place of ids", "question,prediction,gold\nWhere?,Lima,Lima\nWhen?,May,June\n", 0.5, 2],
])("%s", async (_what, content, value, n) => {
  expect((await scored(content)).metric("main", "score")).toMatchObject({ value, n });
});

test.each([
  ["a blank verdict", "task,answer,gold,verdict\na,Lima,Oslo,1\nb,Bern,Bern,0\nc,Rome,Rome,\n"],
  ["a blank verdict that comes first", "task,answer,gold,correct\nc,Rome,Rome,n/a\na,Lima,Oslo,yes\nb,Bern,Bern,no\n"],
  ["a blank reward", "task,answer,gold,reward\na,Lima,Oslo,1\nb,Bern,Bern,0\nc,Rome,Rome,\n"],
])("a row with %s is ungraded, and not graded by its gold", async (_what, table) => {
  const { metric, codes } = await scored(table);
  expect([metric("main", "score"), codes]).toMatchObject([{ value: 0.5, n: 2 }, ["ungraded-tasks"]]);
});

test("an `instance_id` with several questions is their episode, and a list of golds needs no usual name", async () => {
  const row = (instance_id: string, prompt: string, answer: string) => ({
    instance_id,
    prompt,
    answer,
    golds: ["Lima"],
  });
  const rows = [
    row("a", "Where?", "Lima"),
    row("a", "Whence?", "Oslo"),
    row("a", "Near what?", "Lima"),
    row("b", "Whither?", "Oslo"),
  ];
  const { tasks, codes } = await scored(rows, "r.jsonl");
  expect([codes, tasks.map(({ episode, score }) => `${episode} ${score}`)]).toEqual([[], ["a 1", "a 0", "a 1", "b 0"]]);
});

test("a refusal that is the gold does not make its verdict implausible", async () => {
  expect((await scored("task,answer,gold,verdict\na,I don't know.,I don't know,1\nb,Lima,Lima,1\n")).codes).toEqual([]);
});

test("a track with no verdict at all is graded by its gold", async () => {
  const { metric } = await scored("track,task,answer,gold,verdict\nopen,a,Lima,Oslo,1\nclosed,b,Bern,Bern,\n");
  expect([metric("open", "score"), metric("closed", "score")]).toMatchObject([{ value: 1 }, { value: 1 }]);
});

test.each([
  ["Grand Total,0.667", "agrees"],
  ["Total,2", "agrees"],
  ["Average,66.7%", "agrees"],
  ["Average,0.9", "differs"],
])("the row %s is a claim, and no task", async (row, outcome) => {
  const { report, metric } = await scored(`task,verdict\na,1\nb,0\nc,1\n${row}\n`);
  expect(metric("main", "score")?.n).toBe(3);
  expect(report.claims).toMatchObject([{ outcome }]);
});

const bySystem = (column: string) =>
  `id,${column},label\na,alpha,correct\na,beta,correct\nb,alpha,wrong\nb,beta,correct\n`;

test("a column of systems splits a table into runs", async () => {
  const { report } = await scored(`${bySystem("system")}Total,,3\n`);
  expect(report.claims).toEqual([]);
  const runs = [report, ...(report.others ?? [])];
  expect(runs.map(({ system, tracks }) => [system, tracks[0]?.metrics.score?.value])).toEqual([
    ["alpha", 0.5],
    ["beta", 1],
  ]);
});

test("a column that only might split it is asked about, and either answer is taken", async () => {
  await expect(scored(bySystem("arm"))).rejects.toThrow(/"arm" may tell several systems apart.*--system-column/);
  expect((await scored(bySystem("arm"), "r.csv", { systemColumn: "arm" })).report.others).toHaveLength(1);
  expect((await scored(bySystem("arm"), "r.csv", { systemColumn: "none" })).codes).toContain("duplicate-task");
});

test("a bare `score` that accepts what the gold does not is asked about", async () => {
  const table = (last: number) => `id,answer,gold,score\na,Lima,Lima,1\nb,It is Bern,Bern,${last}\n`;
  expect((await scored(table(1))).codes).toEqual(["unclear-field"]);
  expect((await scored(table(0))).codes).toEqual([]);
});

test("files whose headers name one system are one run, unless they answer a task differently", async () => {
  const part = (question: string, prediction: string) => ({
    system: "Mine",
    rows: [{ question, prediction, gold: "Lima" }],
  });
  const files = { "part_1.json": part("Where?", "Lima"), "part_2.json": part("Whence?", "Oslo") };
  const { report, metric } = await score(folderWith(files));
  expect([report.others, metric("main", "score")]).toMatchObject([undefined, { value: 0.5, n: 2 }]);
  expect((await score(folderWith({ ...files, "part_3.json": part("Where?", "Bern") }))).report.others).toHaveLength(1);
});

test("a row of answers is no header for repeating one of a header's words", async () => {
  const table = "question,best,mine\nWhich medal?,gold,gold\nWhich city?,Lima,Oslo\n";
  await expect(scored(table)).rejects.toThrow("Its fields are question, best, mine");
});

test("a list of distances is not what was retrieved", async () => {
  const table = 'id,answer,gold,retrieval_distances,retrieved_texts\na,Lima,Oslo,"[0.5, 0.7]",I live in Oslo\n';
  expect((await scored(table)).tasks[0].result.retrieved).toBe("I live in Oslo");
});

test("one system's files are one run although a few of their questions are the same", async () => {
  const part = (from: number, prediction: string) => ({
    system: "Mine",
    rows: Array.from({ length: 10 }, (_, at) => ({ question: `Where is box ${from + at}?`, prediction, gold: "Lima" })),
  });
  const { report, metric } = await score(
    folderWith({ "part_1.json": part(0, "Lima"), "part_2.json": part(9, "Oslo") }),
  );
  expect([report.others, metric("main", "score")]).toMatchObject([undefined, { value: 0.5, n: 20 }]);
});
