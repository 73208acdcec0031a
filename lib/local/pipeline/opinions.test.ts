import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { judgedWork } from "@/lib/cli/judge-flags";
import { Benchmark } from "@/lib/core/benchmarks";
import { complete, scriptedServer } from "@/lib/local/models/testing/scripted-server";
import { bilingualReply, DOUBTFUL_KEY, doubtfulRun } from "@/lib/testing/doubtful-run";
import { folderWith } from "@/lib/testing/files";
import { QUIZ } from "@/lib/testing/quiz";
import { score } from "@/lib/testing/score";
import { scoreLocally } from "./score-local";

const said: string[] = [];
beforeEach(() => {
  said.length = 0;
  return vi.spyOn(console, "error").mockImplementation((line) => said.push(line)).mockRestore;
});

const workOn = (files = doubtfulRun("Notes"), key = DOUBTFUL_KEY) => ({
  path: folderWith(files),
  key: folderWith({ "key.jsonl": key }),
  benchmarks: [Benchmark.parse(QUIZ)],
});

async function consulted(reply = bilingualReply, flags = {}, given = workOn()) {
  const { endpoint, calls } = await scriptedServer((response, call) => complete(response, reply(call.said)));
  return { calls, work: await judgedWork(given, { judgeEndpoint: endpoint, judgeModel: "m", ...flags }) };
}

const causesOf = async (work) => (await score(work.path, work)).tasks.map(({ cause, causeStep }) => [cause, causeStep]);
const UNKNOWN = ["unknown", null];
const SETTLED = [
  ["forgotten", 2],
  ["not-retrieved", 1],
  ["never-stored", 1],
];

test("a second opinion settles what words cannot, and scoring itself calls no model", async () => {
  expect(await causesOf(workOn())).toEqual([UNKNOWN, UNKNOWN, UNKNOWN]);
  const { work, calls } = await consulted();
  expect(said).toEqual([
    expect.stringMatching(/^3 calls .* second opinions/),
    expect.stringMatching(/about [\d,]+ input tokens/),
  ]);
  expect(await causesOf(work)).toEqual(SETTLED);
  expect((await scoreLocally(work))[0].report.causes).toEqual({ forgotten: 1, "not-retrieved": 1, "never-stored": 1 });
  const { facts, passage, secondOpinion } = (await score(work.path, work)).tasks[0].diagnosis;
  expect([facts[0].method, secondOpinion.model, passage.text.slice(...passage.marks[0])]).toEqual([
    "opinion",
    "m",
    "cachorro",
  ]);
  expect(calls).toHaveLength(3);
});

test("a quotation that its entry lacks settles nothing", async () => {
  const { work } = await consulted((data) =>
    data.includes('"fact":"yellow"') ? '{"entry": 1, "quote": "carro amarelo"}' : bilingualReply(data),
  );
  expect(await causesOf(work)).toEqual([...SETTLED.slice(0, 2), UNKNOWN]);
  expect(said.at(-1)).toMatch(/misquoted its entry: 1/);
});

test("a run with no steps gets an opinion on what it retrieved", async () => {
  const { "steps.jsonl": _steps, ...files } = doubtfulRun("Notes");
  files["results.jsonl"] = [{ task: "pet", answer: "no idea", retrieved: ["Adotou um cachorro no inverno"] }];
  const { work } = await consulted(bilingualReply, {}, workOn(files));
  expect((await causesOf(work))[0]).toEqual(["misread", null]);
});

test("kept replies are not asked for again, and a dry run asks nothing", async () => {
  const judgeReplies = join(folderWith(), "replies.sqlite");
  expect(await consulted(bilingualReply, { judgeReplies, dryRun: true })).toEqual({ calls: [], work: null });
  await consulted(bilingualReply, { judgeReplies });
  const { work, calls } = await consulted(bilingualReply, { judgeReplies });
  expect([await causesOf(work), calls]).toEqual([SETTLED, []]);
});

test("memory is sent without its credentials, and not at all with --no-second-opinion", async () => {
  const given = workOn(doubtfulRun("Notes", "Guarda a chave sk-1234567890abcdefghijklmnop"));
  const sent = (await consulted(bilingualReply, {}, given)).calls.map((call) => call.said).join();
  expect([sent.includes("Guarda a chave"), sent.includes("sk-123")]).toEqual([true, false]);
  await expect(consulted(bilingualReply, { secondOpinion: false })).rejects.toThrow("nothing for the judge");
});
