import { expect, test } from "vitest";
import { VISITOR } from "@/lib/site/auth/access";
import { addKeyFile } from "@/lib/site/commands/add-key";
import { changeRun } from "@/lib/site/commands/change-run";
import { questionFiles } from "@/lib/site/commands/export-questions";
import { requireCurrentKey } from "@/lib/site/store/keys";
import { addKeyVersion, newViewer, owner, submitFiles, workOffQueue } from "@/lib/testing/community";
import { folderWith } from "@/lib/testing/files";
import { quizKey, quizRun } from "@/lib/testing/quiz";
import { eachWithStore, runRow } from "@/lib/testing/store";
import { requireBoard } from "./board";
import { contendersOf, listingsOf } from "./board-contenders";
import { boardReply } from "./board-reply";
import { takeSnapshot } from "./board-snapshots";
import { keyChange } from "./key-change";
import { packOf } from "./pack";
import { requireRun } from "./run";

eachWithStore();

const rows = async (query = {}) =>
  boardReply(await requireBoard(VISITOR, { benchmark: "quiz", track: "main" }, query)).rows;
const reportOf = async (id: string, scoring?: string) => (await requireRun(owner, id, scoring)).scoring.report;
const metricsOf = async (id: string, scoring?: string) => (await reportOf(id, scoring)).tracks[0].metrics;

const thirty = (fields: object) => Array.from({ length: 30 }, (_, n) => ({ task: `a${n}`, gold: "a newt", ...fields }));

async function scoreUnder(tasks: object[], right: number) {
  await addKeyVersion(tasks);
  return (await metricsOf(await submitFiles(quizRun("A", right, tasks.length)))).score;
}

test("a scoring from when the key was public closes once the key is hidden, except to admins", async () => {
  await addKeyVersion(quizKey(40), false);
  const id = await submitFiles(quizRun("A", 30, 40));
  const older = (await runRow(id)).currentId;
  await addKeyVersion();
  await expect(packOf(await requireRun(owner, id, older))).rejects.toThrow("hidden key");
  expect((await requireRun(await newViewer("boss", "admin"), id, older)).scoring.canSeeTasks).toBe(true);
  await addKeyVersion(quizKey(40), false);
  expect((await requireRun(VISITOR, id)).scoring.canSeeTasks).toBe(true);
});

test("a scoring under no benchmark closes once a hidden key grades its run", async () => {
  await addKeyVersion();
  const id = await submitFiles({ ...quizRun("A", 40, 40), "manifest.json": { format: "memboard/1" } });
  const older = (await runRow(id)).currentId;
  expect((await requireRun(VISITOR, id)).scoring.canSeeTasks).toBe(true);
  await changeRun(owner, id, { declared: { benchmark: "quiz" } });
  await workOffQueue();
  expect((await requireRun(VISITOR, id, older)).scoring.canSeeTasks).toBe(false);
});

test("after one task is corrected, no older scoring, permanent link or key page has the figure to subtract", async () => {
  await addKeyVersion();
  const id = await submitFiles(quizRun("A", 30, 40));
  const [older, at] = [(await runRow(id)).currentId, await takeSnapshot("quiz", "main")];
  expect((await rows({ at }))[0].metrics.score.value).toBe(0.75);
  await addKeyVersion(quizKey(40).with(0, { ...quizKey()[0], gold: "corrected" }));
  expect((await metricsOf(id)).score.value).toBe(0.725);
  expect(await metricsOf(id, older)).toEqual({});
  expect(await rows({ at })).toMatchObject([{ rank: null, unranked: { code: "withheld" } }]);
  expect((await keyChange(VISITOR, "quiz", 3)).tracks).toEqual([]);
});

test("one answer, with the rest counted as wrong, yields no figure and names no task", async () => {
  await addKeyVersion();
  const id = await submitFiles(quizRun("Probe", 1, 1), { declared: { countMissingAsWrong: true } });
  expect(await metricsOf(id)).toEqual({});
  expect((await rows())[0].metrics).toEqual({});
  const { findings } = await reportOf(id);
  expect(findings.map(({ code }) => code)).toEqual(["missing-tasks"]);
  expect(JSON.stringify(findings)).not.toMatch(/"q\d/);
});

test("a guessed claim or gold looks the same whether it is right or wrong", async () => {
  await addKeyVersion();
  const seen = [];
  for (const [value, gold] of [
    [0.75, "word0"],
    [0.2, "a guess"],
  ]) {
    const files = quizRun("A", 30, 40);
    Object.assign(files["manifest.json"], { claims: [{ track: "main", metric: "score", value }] });
    Object.assign(files["results.jsonl"][0], { gold });
    seen.push(await reportOf(await submitFiles(files)));
  }
  expect(seen[1]).toEqual(seen[0]);
  expect((await rows()).map(({ rank }) => rank)).toEqual([
    { best: 1, worst: 2 },
    { best: 1, worst: 2 },
  ]);
});

test("a small ability is withheld, and so is another that would leave it as the remainder", async () => {
  const tasks = quizKey(75).map((task, n) => ({ ...task, ability: n < 40 ? "large" : n < 72 ? "middle" : "small" }));
  expect(Object.keys((await scoreUnder(tasks, 50)).abilities)).toEqual(["large"]);
});

test("two cuts that differ by one task are never both shown", async () => {
  const tasks = quizKey(70).map((task, n) => ({
    ...task,
    ability: n < 35 ? "a" : "b",
    slices: { half: n < 34 ? "x" : "y" },
  }));
  const { abilities, slices } = await scoreUnder(tasks, 35);
  expect([Object.keys(abilities), slices]).toEqual([["a", "b"], {}]);
});

test("a hidden track of 29 tasks shows no figure", async () => {
  const tasks = [...locomoKey("qa"), ...locomoKey("adversarial").slice(0, 29)];
  const source = { location: folderWith({ "key.jsonl": tasks }), name: "key" };
  expect((await addKeyFile("locomo", source, { hidden: true })).message).toContain("adversarial will show no score");
  const { tracks } = await reportOf(await submitLocomo(29));
  expect(tracks.map(({ metrics }) => "f1" in metrics)).toEqual([true, false]);
});

test("figures and gains keep four decimals", async () => {
  await addKeyVersion(quizKey(33));
  await submitFiles(quizRun("None", 1, 33), { declared: { baseline: "no-memory", reasoner: "m" } });
  await submitFiles(quizRun("A", 11, 33), { declared: { reasoner: "m" } });
  const [best] = await rows();
  expect(best.metrics.score).toMatchObject({ value: 0.3333, gain: { value: 0.303 } });
  expect(JSON.stringify(best)).not.toMatch(/\.\d{5}/);
});

test("only the owner reads why a run failed, and never with a credential", async () => {
  const id = await submitFiles({ "run.csv": "x,y\nprivate words,sk-invented0123456789abcdefgh\n" });
  await changeRun(owner, id, { shared: true });
  const guest = { user: null, shares: [(await runRow(id)).shareToken] };
  const [own, others] = [(await requireRun(owner, id)).failure, (await requireRun(guest, id)).failure];
  expect(own.preview.rows).toEqual([["private words", "[redacted]"]]);
  expect(others).toEqual({ message: "Its owner can see why.", file: null, line: null, serverFault: false });
});

test("questions are exported without answers, and LongMemEval's not at all", async () => {
  await addKeyVersion();
  const text = (await questionFiles("quiz")).flatMap(({ lines }) => [...lines]).join("");
  expect([text.includes("Word 39?"), text.includes("word39")]).toEqual([true, false]);
  await expect(questionFiles("longmemeval")).rejects.toThrow(/only the sessions that hold evidence.*unanswerable/);
});

test("a LongMemEval run that names no split borrows the key's gold, and is as closed as that key", async () => {
  const location = folderWith({ "key.jsonl": thirty({ track: "s", question: "Which pet?" }) });
  await addKeyFile("longmemeval", { location, name: "key" }, { hidden: false });
  const id = await submitFiles({ "out.jsonl": [{ question_id: "a1", hypothesis: "a cat" }] });
  const older = (await runRow(id)).currentId;
  expect([...(await packOf(await requireRun(owner, id))).rows()][0].gold).toBe("a newt");
  await addKeyFile("longmemeval", { location, name: "key" }, { hidden: true });
  await workOffQueue();
  expect((await runRow(id)).current.hiddenKey).toBe(true);
  for (const scoring of [undefined, older])
    await expect(packOf(await requireRun(owner, id, scoring))).rejects.toThrow("hidden key");
});

test("naming an episode of a hidden track, in a result or a step, brings none of its sessions", async () => {
  const location = folderWith({
    "key.jsonl": thirty({ track: "memory-tracking", episode: "ada" }),
    "sessions.jsonl": [{ episode: "ada", step: 1, world: { thought: "I dread Mondays" } }],
  });
  await addKeyFile("lifeside", { location, name: "key" }, { hidden: true });
  const id = await submitFiles({
    "manifest.json": { format: "memboard/1", benchmark: "lifeside" },
    "results.jsonl": [{ task: "x", track: "user-understanding", episode: "ada", gold: "y", answer: "n" }],
    "steps.jsonl": [{ episode: "ada", step: 1 }],
  });
  expect([...(await packOf(await requireRun(owner, id))).steps("ada", 0)]).toEqual([
    { step: 1, delta: { changes: [] } },
  ]);
});

test("tracks may share an episode only if they have the same sessions for it", async () => {
  const add = (track, thought, hidden) => {
    const location = folderWith({
      "key.jsonl": thirty({ track, episode: "ada" }),
      "sessions.jsonl": thought ? [{ episode: "ada", step: 1, world: { thought } }] : [],
    });
    return addKeyFile("lifeside", { location, name: "key" }, { hidden });
  };
  await add("memory-tracking", "I dread Mondays", true);
  for (const thought of ["I love Mondays", null])
    await expect(add("user-understanding", thought, false)).rejects.toThrow('also has an episode "ada"');
  await add("user-understanding", "I dread Mondays", true);
  expect((await requireCurrentKey("lifeside")).key.sessions.get("ada")).toHaveLength(1);
});

const locomoKey = (track: string) => quizKey(40).map((task) => ({ ...task, task: `${track}-${task.task}`, track }));
const addLocomoKey = (tracks: string[], hidden: boolean) =>
  addKeyFile("locomo", { location: folderWith({ "key.jsonl": tracks.flatMap(locomoKey) }), name: "key" }, { hidden });
const submitLocomo = (answered: number) =>
  submitFiles({
    "manifest.json": { format: "memboard/1", benchmark: "locomo", system: "A", synthetic: true },
    "results.jsonl": [...locomoKey("qa"), ...locomoKey("adversarial").slice(0, answered)].map(({ task, track }) => ({
      task,
      track,
      answer: "Not mentioned",
    })),
  });

test("with one track's key hidden and its scoring still to come, the other track's board opens, without tasks", async () => {
  await addLocomoKey(["qa", "adversarial"], false);
  await submitLocomo(40);
  await addLocomoKey(["qa"], true);
  const { rows } = boardReply(await requireBoard(VISITOR, { benchmark: "locomo", track: "adversarial" }, {}));
  expect(rows).toHaveLength(1);
  const contenders = await contendersOf(VISITOR, await listingsOf(VISITOR, "locomo", "adversarial"), "adversarial");
  expect(contenders).toMatchObject([{ hiddenKey: false, canSeeTasks: false }]);
});

test("a public track keeps its figures, even of an incomplete run, beside a hidden one", async () => {
  await addLocomoKey(["adversarial"], false);
  await addLocomoKey(["qa"], true);
  const { scoring } = await requireRun(VISITOR, await submitLocomo(3));
  expect(scoring.report.tracks.find(({ track }) => track === "adversarial").metrics.f1.n).toBe(3);
  expect(scoring).toMatchObject({ canSeeTasks: false, report: { causes: {}, claims: [] } });
});
