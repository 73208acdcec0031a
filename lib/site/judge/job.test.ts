import { beforeEach, expect, test, vi } from "vitest";
import { Benchmark } from "@/lib/core/benchmarks";
import { complete, scriptedServer, send, stall } from "@/lib/local/models/testing/scripted-server";
import { VISITOR } from "@/lib/site/auth/access";
import { findBoard } from "@/lib/site/queries/board";
import { boardReply } from "@/lib/site/queries/board-reply";
import { takeSnapshot } from "@/lib/site/queries/board-snapshots";
import { findVerdicts } from "@/lib/site/queries/judge-verdicts";
import { requireRun } from "@/lib/site/queries/run";
import { saveBenchmark } from "@/lib/site/store/benchmarks";
import { catalog } from "@/lib/site/store/catalog";
import { JUDGE_LAPSE_MS, latestJudgeJob, stopJudgeJob, takeJudgeJob } from "@/lib/site/store/judge-jobs";
import { drainQueue } from "@/lib/site/worker/worker";
import { fairReply, JUDGED_QUIZ, judgedRun } from "@/lib/testing/judged-quiz";
import { quizKey } from "@/lib/testing/quiz";
import { addQuizKey, eachWithStore, runRow, uploadFiles } from "@/lib/testing/store";
import { judgeOverview } from "./overview";
import { JudgeSettings, judgeSettings, saveJudgeSettings } from "./settings";
import { startJudging } from "./start";
import { testJudge } from "./test-call";

eachWithStore();
beforeEach(async () => {
  await saveBenchmark(Benchmark.parse(JUDGED_QUIZ));
  await addQuizKey(quizKey(4));
});

const TRACK = { kind: "verdicts", benchmark: "quiz", track: "main" };
const WORDY = ["it is word0", "it is word1", "it is word2", "no idea"];
const fair = (response, { said }) => complete(response, fairReply(said));

async function upload(system, answers, { published = true, declared = {}, line = {} } = {}) {
  const id = await uploadFiles(judgedRun(system, answers, line), declared);
  if (published) await catalog().run.update({ where: { id }, data: { publishedAt: new Date() } });
  await drainQueue();
  return id;
}

async function judgeAt(script, more = {}) {
  const server = await scriptedServer(script);
  await saveJudgeSettings(JudgeSettings.parse({ endpoint: server.endpoint, model: "fair", retries: 1, ...more }));
  return server;
}

const left = async () => (await judgeOverview(await judgeSettings()))[0].left;
const start = async (more = {}) =>
  startJudging({ ...TRACK, model: (await judgeSettings()).model, calls: (await left()).calls, ...more });
const judge = async (more = {}) => {
  await start(more);
  await drainQueue();
  return latestJudgeJob(TRACK);
};
const figureOf = async (id) => (await runRow(id)).current.report.tracks[0].metrics["server-judge"];
const board = () => findBoard(VISITOR, TRACK, {});

test("runs with different judges of their own come to share the server's, and no prompt is put twice", async () => {
  const [wordy, terse] = [await upload("Wordy", WORDY), await upload("Terse", ["word0", "?", "?", "no idea"])];
  const { calls } = await judgeAt(fair);
  expect(await left()).toMatchObject({ runs: 2, calls: 7 });
  expect((await board()).metric.id).toBe("score");
  expect(await judge()).toMatchObject({ status: "ready", calls: 7, answered: 7, unanswered: 0 });
  expect(await figureOf(wordy)).toMatchObject({ value: 0.75, n: 4, trust: "rescored", judge: { model: "fair" } });
  const { metric, cohorts } = await board();
  expect(metric.id).toBe("server-judge");
  expect(cohorts).toMatchObject([{ label: expect.stringMatching(/judged by fair \(prompt own\/\w{12}\)/) }]);
  expect(cohorts[0].rows.map(({ contender, ranking }) => [contender.run, ranking.of])).toEqual([
    [wordy, 2],
    [terse, 2],
  ]);

  const verdicts = await findVerdicts(await requireRun(VISITOR, wordy), "main");
  expect(verdicts.agreement).toMatchObject({ both: 3, onlyUpload: 1 });
  expect(await verdicts.linesOf(verdicts.lists.differ)).toMatchObject([
    { row: { id: "q3", status: "failed" }, upload: 1, server: 0, reply: { reason: "It lacks word3." } },
  ]);

  expect((await figureOf(await upload("Again", WORDY))).value).toBe(0.75);
  expect(await left()).toMatchObject({ runs: 3, calls: 0, stale: 0 });
  expect(calls).toHaveLength(7);
});

test("a run that the judge has not reached has no figure by it, and a permanent link keeps the judge's ranks", async () => {
  await upload("Wordy", WORDY);
  await upload("Terse", ["word0", "?", "?", "no idea"]);
  await judgeAt(fair);
  await judge();
  const at = await takeSnapshot("quiz", "main");
  const ranked = boardReply(await board());
  expect(ranked).toMatchObject({
    metric: "server-judge",
    rows: [{ figure: { value: 0.75 } }, { figure: { value: 0.25 } }],
  });

  // One of its answers is another run's too, and so has a verdict already.
  const late = await upload("Late", ["word0", "a", "b", "c"]);
  expect(await figureOf(late)).toBeUndefined();
  expect((await board()).metric.id).toBe("score");
  await judgeAt((response) => complete(response, "wrong"), { model: "harsh" });
  await judge();
  expect(boardReply(await board())).toMatchObject({
    metric: "server-judge",
    rows: Array(3).fill({ figure: { value: 0 } }),
  });
  expect(boardReply(await findBoard(VISITOR, TRACK, { at }))).toEqual({
    ...ranked,
    snapshot: expect.objectContaining({ id: at }),
  });
});

test("an unreadable reply, a time-out and a cut stream are ungraded, even where gaps count as wrong", async () => {
  const id = await upload("Odd", ["word0", "reply:GRID: C", "stall", "cut"], {
    declared: { countMissingAsWrong: true },
  });
  await judgeAt(
    (response, call, earlier) => {
      if (call.said.includes("stall")) return stall(response);
      if (call.said.includes("cut")) return stall(response, () => response.destroy());
      return earlier ? fair(response, call) : send(response, 429, {});
    },
    { timeout: 0.5 },
  );
  expect(await judge()).toMatchObject({ status: "ready", answered: 2, unanswered: 2 });
  expect(await figureOf(id)).toBeUndefined();
  expect((await board()).metric.id).toBe("score");
  expect(await left()).toMatchObject({ calls: 2, unreadable: 1 });

  await judgeAt((response) => complete(response, "wrong"));
  await judge({ calls: 3, again: true });
  expect(await figureOf(id)).toMatchObject({ value: 0.25, n: 4 });
});

test("private answers, an upload's gold and its credentials are not sent", async () => {
  const secret = "sk-1234567890abcdefghijklmnop";
  const id = await upload("Open", [`word0 ${secret}`, "mine"], { line: { gold: "mine" } });
  await upload("Draft", ["a draft"], { published: false });
  const { calls, endpoint } = await judgeAt(fair);
  await judge();
  expect(calls.map(({ said }) => said).join()).not.toMatch(/sk-|draft|"gold":"mine"/);
  expect(await figureOf(id)).toMatchObject({ value: 0.5, n: 2 });
  await saveJudgeSettings(JudgeSettings.parse({ endpoint, model: "fair", drafts: true }));
  expect(await left()).toMatchObject({ runs: 2, calls: 1 });
});

test("a new model counts only once its job has ended, and a key that it refuses is not stored", async () => {
  const id = await upload("Wordy", WORDY);
  await judgeAt(fair);
  await judge();
  vi.stubEnv("OPENAI_API_KEY", "open-sesame");
  await judgeAt((response, { authorization }) => send(response, 401, { error: { message: `Bad ${authorization}` } }), {
    model: "harsh",
  });
  expect(await judge()).toMatchObject({ status: "failed", failure: expect.stringContaining("Bad Bearer [redacted]") });
  expect(JSON.stringify(await catalog().setting.findMany())).not.toContain("open-sesame");
  await addQuizKey(quizKey(5));
  await drainQueue();
  expect(await figureOf(id)).toMatchObject({ value: 0.75, judge: { model: "fair" } });

  await judgeAt((response) => complete(response, "wrong"), { model: "harsh" });
  await judge();
  expect(await figureOf(id)).toMatchObject({ value: 0, judge: { model: "harsh" } });
  await judgeAt(fair);
  expect(await left()).toMatchObject({ calls: 0, stale: 1 });
  await judge();
  expect(await figureOf(id)).toMatchObject({ value: 0.75, judge: { model: "fair" } });
});

test.each([
  ["no", () => "Hard to say.", "Only 0 of 4"],
  ["few", (said) => (said.includes("no idea") ? "wrong" : "Hard to say."), "Only 1 of 4"],
])("a model with %s readable replies does not replace the track's judge", async (_how, reply, failure) => {
  const id = await upload("Wordy", WORDY);
  await judgeAt(fair);
  await judge();
  await judgeAt((response, { said }) => complete(response, reply(said)), { model: "vague" });
  expect(await judge()).toMatchObject({ status: "failed", failure: expect.stringContaining(failure) });
  await addQuizKey(quizKey(5));
  await drainQueue();
  expect(await figureOf(id)).toMatchObject({ value: 0.75, judge: { model: "fair" } });
});

test("a filtered prompt fails no job, the first time or the second", async () => {
  const id = await upload("Wordy", WORDY);
  await judgeAt((response, call) =>
    call.said.includes("word0") ? send(response, 400, { error: { code: "content_filter" } }) : fair(response, call),
  );
  expect(await judge()).toMatchObject({ status: "ready", answered: 3, unanswered: 1 });
  expect(await judge()).toMatchObject({ status: "ready", answered: 0, unanswered: 1 });
  expect(await figureOf(id)).toMatchObject({ n: 3 });
});

test("a test makes one call, stores nothing, and gives the verdict or the provider's words", async () => {
  const { calls } = await judgeAt(fair);
  expect(await testJudge()).toMatch(/as correct within .* It names Lisbon\./);
  expect([calls.length, await catalog().judgeReply.count()]).toEqual([1, 0]);
  await judgeAt((response) => send(response, 429, [{ error: { message: "Quota exceeded." } }]));
  await expect(testJudge()).rejects.toThrow('answered "429 Quota exceeded."');
  await judgeAt((response) => complete(response, "Lovely city."));
  await expect(testJudge()).rejects.toThrow("no verdict: Lovely city.");
});

test("a job makes no more calls than the admin saw", async () => {
  await upload("Wordy", WORDY);
  const { calls } = await judgeAt(fair);
  await expect(start({ calls: 3 })).rejects.toThrow("It would now take 4 calls");
  await start();
  await expect(startJudging({ ...TRACK, model: "fair", calls: 4 })).rejects.toThrow("already being judged");
  await upload("Late", ["a", "b"]);
  expect(calls).toHaveLength(4);
  expect(await left()).toMatchObject({ calls: 2 });
});

test("a job whose worker fell silent is taken again", async () => {
  const id = await upload("Wordy", WORDY);
  await judgeAt(fair);
  await start();
  await takeJudgeJob();
  expect(await takeJudgeJob()).toBeNull();
  await catalog().judgeJob.updateMany({ data: { updatedAt: new Date(Date.now() - JUDGE_LAPSE_MS - 1) } });
  await drainQueue();
  expect((await figureOf(id)).value).toBe(0.75);
});

test("a stopped job keeps its replies and asks no more", async () => {
  const id = await upload("Wordy", WORDY);
  const { calls } = await judgeAt(
    async (response, call) => {
      await stopJudgeJob((await latestJudgeJob(TRACK)).id);
      setTimeout(fair, 1500, response, call);
    },
    { concurrency: 1 },
  );
  expect(await judge()).toMatchObject({ status: "failed", failure: "An admin stopped it." });
  expect([calls.length, (await left()).calls, await figureOf(id)]).toEqual([1, 3, undefined]);
});

test("vague, list-everything and empty controls show how much the server's judge lets through", async () => {
  await upload("Wordy", WORDY);
  const controls = { Vague: "some word or other", Everything: "word0 word1 word2 word3", Empty: "" };
  for (const [system, answer] of Object.entries(controls))
    await catalog().run.update({
      where: { id: await upload(system, Array(4).fill(answer)) },
      data: { isControl: true },
    });
  await judgeAt(fair);
  await judge();
  const { floors, cohorts } = await board();
  expect(
    floors
      .filter(({ metric }) => metric.id === "server-judge")
      .map(({ contender, figure }) => [contender.system, figure.value])
      .sort(),
  ).toEqual([
    ["Empty", 0],
    ["Everything", 1],
    ["Vague", 0],
  ]);
  expect(
    cohorts.flatMap(({ rows }) => rows.filter(({ ranking }) => ranking).map(({ contender }) => contender.system)),
  ).toEqual(["Wordy"]);
});
