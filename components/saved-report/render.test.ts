import { expect, test } from "vitest";
import { SavedReportQuery } from "@/lib/site/api/saved-report";
import { VISITOR } from "@/lib/site/auth/access";
import { writeNote } from "@/lib/site/commands/write-note";
import { savedReportFor } from "@/lib/site/queries/saved-report";
import { addKeyVersion, newViewer, owner, submitFiles } from "@/lib/testing/community";
import { quizKey, quizRun } from "@/lib/testing/quiz";
import { eachWithStore } from "@/lib/testing/store";
import { render } from "./render";

eachWithStore();

const reportOf = (runs: string[], query = {}, viewer = owner) =>
  savedReportFor(viewer, SavedReportQuery.parse({ runs: runs.join(","), ...query }));
const idsIn = ({ tasks }) => tasks.map((task) => task.at(-1).trace.task.id);
const bodyOf = async (report) => (await render(report)).split("</head>")[1];

const HOSTILE = '</style></head><script>alert(1)</script><img src="http://example.org/a.png"> $& class="animate-ping"';
const CREDENTIAL = `sk-proj-${"a1B2".repeat(12)}`;

/** Memory stores the harbour in session 1, and drops it in session 2. */
function forgetfulRun(aside: string) {
  const chatter = Array.from({ length: 40 }, (_, n) => ({ role: "user", content: `Small talk number ${n}.` }));
  const telling = { role: "user", content: `My boat lies in Tromso. ${aside}` };
  return {
    "manifest.json": { format: "memboard/1", system: `Notes ${aside}`.slice(0, 60) },
    "results.jsonl": [
      {
        task: "boat,1",
        episode: "e",
        question: "Where is the boat?",
        gold: "Tromso",
        grader: "exact",
        answer: `Bergen ${aside}`,
        facts: [{ text: "Tromso", step: 1 }],
        retrieved: [`Likes tea. ${"And cake. ".repeat(20_000)}`],
      },
    ],
    "steps.jsonl": [
      { episode: "e", step: 1, messages: chatter.toSpliced(20, 0, telling), memory: ["The boat lies in Tromso."] },
      { episode: "e", step: 2, messages: chatter, memory: ["Likes tea."] },
    ],
  };
}

test("a failure comes with the messages around its fact and the entry that was dropped, and long texts are cut", async () => {
  const report = await reportOf([await submitFiles(forgetfulRun(""))]);
  expect(report.groups).toMatchObject([{ reason: { cause: "forgotten" }, total: 1 }]);
  const { said, memory } = report.groups[0].tasks[0][0].trace;
  expect(said.rows.map(({ position }) => position)).toEqual([17, 18, 19, 20, 21, 22]);
  expect(memory.step.step).toBe(2);
  expect(memory.rows.map(({ op }) => op).sort()).toEqual(["add", "delete"]);
  const body = await bodyOf(report);
  expect(body).toContain("dropped from memory");
  expect(body).toContain("6 of 41 messages");
  const cutOut = [...body.matchAll(/\[([\d,]+) characters cut\]/g)].map(([, count]) => Number(count.replace(",", "")));
  expect(cutOut.reduce((sum, count) => sum + count)).toBeGreaterThan(197_000);
  expect(body.length).toBeLessThan(30_000);
});

test.each([
  [
    "never-stored",
    "Likes tea.",
    "“Tromso” was told in session 1, and reached memory only in session 3, after the question.",
  ],
  [
    "stale",
    "The boat lies in Bergen.",
    "kept “Bergen”. The new value reached memory only in session 3, after the question.",
  ],
])("a %s fact that reached memory after its question is said to have come late", async (cause, before, sentence) => {
  const run = forgetfulRun("");
  const [telling, chatter] = run["steps.jsonl"];
  Object.assign(run["results.jsonl"][0], { step: 2, facts: [{ text: "Tromso", step: 1, replaces: "Bergen" }] });
  run["steps.jsonl"] = [
    { ...telling, memory: [before] },
    { ...chatter, memory: [before] },
    { ...chatter, step: 3, memory: telling.memory },
  ];
  const report = await reportOf([await submitFiles(run)]);
  expect(report.groups).toMatchObject([{ reason: { cause } }]);
  expect((await bodyOf(report)).replace(/<[^>]*>/g, "")).toContain(sentence);
});

test("uploaded text stays text, credentials are masked, and the file refers to nothing outside itself", async () => {
  const html = await render(await reportOf([await submitFiles(forgetfulRun(`${HOSTILE} ${CREDENTIAL}`))]));
  expect(html).toContain("&lt;script&gt;alert(1)&lt;/script&gt;");
  expect(html).toContain("[redacted]");
  expect(html).not.toContain(CREDENTIAL);
  expect(html).not.toMatch(/<(script|img|a|form)\b|\.animate-ping|@import/);
  expect(html.match(/url\("(?!data:)/g)).toBeNull();
  expect(html).toContain("data:font/woff2");
});

test("with two runs it shows what broke and what still fails, each beside the reference", async () => {
  const runs = [await submitFiles(quizRun("Old", 8)), await submitFiles(quizRun("New", 6))];
  const report = await reportOf(runs);
  expect(report.groups.map((group) => [group.reason.change, idsIn(group)])).toEqual([
    ["broken", ["q6", "q7"]],
    ["still-failing", ["q8", "q9"]],
  ]);
  expect(report.groups[0].tasks[0].map(({ run, trace }) => [run.letter, trace.task.status])).toEqual([
    ["A", "passed"],
    ["B", "failed"],
  ]);
  const html = await render(report);
  expect(html).toContain("<title>New against Old (synthetic)");
  expect(html).toContain("−20.0");
  expect(html).not.toContain("<a ");
});

test("the funnels and the interval of the difference are drawn, with no script", async () => {
  const runs = [await submitFiles(forgetfulRun("")), await submitFiles(forgetfulRun("again"))];
  const funnelsIn = (body: string) => body.match(/<figure aria-label="Funnel[^"]*".*?<svg/g)?.length;
  expect(funnelsIn(await bodyOf(await reportOf(runs.slice(0, 1))))).toBe(1);
  const compared = await bodyOf(await reportOf(runs));
  expect(funnelsIn(compared)).toBe(2);
  expect(compared.match(/B against A.*?<\/table>/s)?.[0]).toContain("<svg");
});

test("a comparison says when its funnels cover other tasks, and that the system changed with the settings", async () => {
  const [plain, tuned] = [forgetfulRun(""), forgetfulRun("tuned")];
  Object.assign(tuned["manifest.json"], { parameters: { budget: 9 } });
  const sameTasks = await bodyOf(await reportOf([await submitFiles(plain), await submitFiles(tuned)]));
  expect(sameTasks.replace(/<[^>]*>/g, "")).toMatch(/Changed in B:system Notes ?→ Notes tunedbudget not set → 9/);
  expect(sameTasks).not.toContain("A funnel covers");
  tuned["results.jsonl"].push({ ...tuned["results.jsonl"][0], task: "boat,2" });
  const moreTasks = await bodyOf(await reportOf([await submitFiles(plain), await submitFiles(tuned)]));
  expect(moreTasks).toContain("A funnel covers all of its own run");
});

test("a hidden key's one ability that may be shown has its line", async () => {
  const abilityOf = (n: number) => (n < 40 ? "common" : n < 70 ? "middling" : "rare");
  await addKeyVersion(quizKey(75).map((task, n) => ({ ...task, ability: abilityOf(n) })));
  const body = await bodyOf(await reportOf([await submitFiles(quizRun("A", 10, 75))]));
  expect(body).toMatch(/common.*?25\.0%/);
  expect(body).not.toMatch(/middling|rare/);
});

test("tasks are chosen by id or by a filter, up to the limit", async () => {
  await addKeyVersion(quizKey(80), false);
  const id = await submitFiles(quizRun("A", 2, 80));
  await writeNote(owner, id, { track: "main", task: "q9", trial: 0, cause: "stale", text: "Ask Marit" });
  const groupOf = async (query) => (await reportOf([id], query)).groups[0];
  expect(idsIn(await groupOf({ task: ["q7", "q0", "q7"] }))).toEqual(["q7", "q0"]);
  expect(idsIn(await groupOf({ status: "passed", sort: "id", order: "desc" }))).toEqual(["q1", "q0"]);
  expect(await bodyOf(await reportOf([id], { cause: "stale" }))).toContain("Ask Marit");
  expect(await bodyOf(await reportOf([id], { status: "failed" }))).toContain("50 of 78 tasks");
  await expect(groupOf({ task: ["7"] })).rejects.toThrow('There is no task "7". Ids here look like "q0".');
  await expect(groupOf({ task: quizKey(51).map(({ task }) => task) })).rejects.toThrow("up to 50 tasks");
});

test("a hidden key leaves only the figures, except to an admin, and a private run is refused", async () => {
  await addKeyVersion();
  const runs = [await submitFiles(quizRun("Old", 30, 40)), await submitFiles(quizRun("New", 20, 40))];
  for (const query of [{}, { status: "passed" }, { q: "word3" }]) {
    const body = await bodyOf(await reportOf(runs, query));
    expect(body).toContain("75.0%");
    expect(body).not.toMatch(/word ?\d|Broken|Chosen tasks/i);
  }
  await expect(reportOf(runs, { task: ["q1"] })).rejects.toThrow("hidden key");
  const asAdmin = await bodyOf(await reportOf(runs, {}, await newViewer("boss", "admin")));
  expect(asAdmin).toMatch(/what a hidden key keeps secret.*word2\d/);
  const unpublished = await submitFiles(quizRun("Mine", 9, 40), { publish: false });
  await expect(reportOf([runs[0], unpublished], {}, VISITOR)).rejects.toThrow("or it is private");
});
