import { beforeEach, expect, test } from "vitest";
import { Benchmark } from "@/lib/core/benchmarks";
import { complete, scriptedServer } from "@/lib/local/models/testing/scripted-server";
import { saveBenchmark } from "@/lib/site/store/benchmarks";
import { catalog } from "@/lib/site/store/catalog";
import { latestJudgeJob } from "@/lib/site/store/judge-jobs";
import { drainQueue } from "@/lib/site/worker/worker";
import { bilingualReply, DOUBTFUL_KEY, doubtfulRun } from "@/lib/testing/doubtful-run";
import { QUIZ } from "@/lib/testing/quiz";
import { addQuizKey, eachWithStore, runRow, uploadFiles } from "@/lib/testing/store";
import { opinionOverview } from "./overview";
import { JudgeSettings, judgeSettings, saveJudgeSettings } from "./settings";
import { startJudging } from "./start";

eachWithStore();
beforeEach(async () => {
  await saveBenchmark(Benchmark.parse(QUIZ));
  await addQuizKey(DOUBTFUL_KEY);
});

const JOB = { kind: "opinions", benchmark: "quiz", track: "main" };
const SETTLED = { forgotten: 1, "not-retrieved": 1, "never-stored": 1 };

async function upload(files, published = true) {
  const id = await uploadFiles(files);
  if (published) await catalog().run.update({ where: { id }, data: { publishedAt: new Date() } });
  await drainQueue();
  return id;
}

async function modelAt(reply, more = {}) {
  const server = await scriptedServer((response, { said }) => complete(response, reply(said)));
  await saveJudgeSettings(JudgeSettings.parse({ endpoint: server.endpoint, model: "bilingual", ...more }));
  return server;
}

const work = async () => (await opinionOverview(await judgeSettings(), "quiz/main"))[0];
const causesOf = async (id) => (await runRow(id)).current.report.causes;
async function consult() {
  await startJudging({ ...JOB, model: (await judgeSettings()).model, calls: (await work()).left.calls });
  await drainQueue();
  return latestJudgeJob(JOB);
}

test("a job's size is shown first, its replies change the causes, and later scorings call no model", async () => {
  const id = await upload(doubtfulRun("Notes"));
  const { calls } = await modelAt(bilingualReply);
  expect(await opinionOverview(await judgeSettings())).toMatchObject([{ inDoubt: 3, settled: 0, left: null }]);
  const { left } = await work();
  await expect(startJudging({ ...JOB, model: "bilingual", calls: 2 })).rejects.toThrow("would now take 3 calls");
  expect([left.calls, await causesOf(id), calls]).toEqual([3, { unknown: 3 }, []]);

  expect(await consult()).toMatchObject({ status: "ready", answered: 3 });
  const sent = calls.flatMap(({ body }) => body.messages.map(({ content }) => content)).join("");
  expect(left.tokens).toBeCloseTo(Buffer.byteLength(sent) / 4, -1);
  expect(await causesOf(id)).toEqual(SETTLED);
  expect(await work()).toMatchObject({ settled: 3, judgedBy: "bilingual", left: { calls: 0, stale: 0 } });
  expect(await causesOf(await upload(doubtfulRun("Again")))).toEqual(SETTLED);
  expect(calls).toHaveLength(3);
});

test("a private run's memory is sent only if private runs are judged too", async () => {
  await upload(doubtfulRun("Open"));
  const draft = await upload(doubtfulRun("Draft", "Guarda um segredo"), false);
  const { calls } = await modelAt(bilingualReply);
  await consult();
  expect([calls.length, JSON.stringify(calls).includes("segredo"), await causesOf(draft)]).toEqual([
    3,
    false,
    { unknown: 3 },
  ]);
  await modelAt(bilingualReply, { drafts: true });
  await consult();
  expect(await causesOf(draft)).toEqual(SETTLED);
});

test("a model that invents its quotations replaces no opinion, and one that quotes does", async () => {
  const id = await upload(doubtfulRun("Notes"));
  await modelAt(bilingualReply);
  await consult();
  await modelAt(() => '{"entry": 1, "quote": "It is all here"}', { model: "inventive" });
  expect(await consult()).toMatchObject({ status: "failed", failure: expect.stringContaining("Only 0 of 3") });
  expect([await causesOf(id), (await work()).judgedBy]).toEqual([SETTLED, "bilingual"]);
  await modelAt(() => "none", { model: "sceptical" });
  await consult();
  expect(await causesOf(id)).toEqual({ "never-stored": 3 });
});
