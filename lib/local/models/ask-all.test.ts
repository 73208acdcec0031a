import { inspect } from "node:util";
import { afterEach, expect, test, vi } from "vitest";
import { Benchmark } from "@/lib/core/benchmarks";
import { readJudgement } from "@/lib/core/scoring/judge";
import { askAll, sizeOf } from "./ask-all";
import { ChatModel } from "./chat-model";
import { judgeVersion, verdictQuestion } from "./judge";
import { ModelSettings } from "./model-settings";
import { type Question, questionKey } from "./question";
import { complete, type Script, scriptedServer, send, stall } from "./testing/scripted-server";

afterEach(() => vi.unstubAllEnvs());

const CORRECT = '{"reason": "Same lake.", "verdict": "correct"}';
const about = (...answers: string[]) =>
  answers.map((user) => verdictQuestion({ system: "Grade.", user, form: { scale: "binary" } }));
const many = (length: number) => about(...Array.from({ length }, (_, index) => `${index}`));

async function judgeWith(script: Script, settings = {}) {
  const server = await scriptedServer(script);
  const model = new ChatModel(ModelSettings.parse({ endpoint: server.endpoint, model: "m", retries: 0, ...settings }));
  const store = new Map<string, string>();
  const verdicts = (requests: Question[]) =>
    requests.map(
      (request) => readJudgement(store.get(questionKey("m", request)) ?? "", { scale: "binary" })?.verdict ?? null,
    );
  return { ...server, store, verdicts, judge: (requests: Question[]) => askAll(requests, { model, store }) };
}

test("unreadable replies, time-outs and cut streams are ungraded, and only the unanswered are asked again", async () => {
  const { judge, verdicts, store } = await judgeWith(
    (response, { said }) => {
      if (said === "cut") stall(response, () => response.destroy());
      else if (said === "stalled") stall(response);
      else if (said !== "silent") complete(response, said);
    },
    { timeout: 2, concurrency: 8 },
  );
  const requests = about(CORRECT, "wrong", "GRID: C", "No, that was yesterday", "", "silent", "stalled", "cut");
  expect(await judge(requests)).toMatchObject({ readable: 2, unreadable: 2, failed: 4 });
  expect(verdicts(requests)).toEqual([true, false, null, null, null, null, null, null]);
  expect(await sizeOf(requests, "m", store)).toMatchObject({ calls: 4 });
});

test("a rate limit and a cut stream are tried again", async () => {
  const { judge, calls } = await judgeWith(
    (response, _call, earlier) => {
      if (earlier === 0) stall(response, () => response.destroy());
      else if (earlier === 1) send(response, 429, { error: { message: "Slow down" } });
      else complete(response, CORRECT);
    },
    { retries: 2 },
  );
  expect([(await judge(about("a"))).readable, calls.length]).toEqual([1, 3]);
});

test("each prompt is paid for once for each model, a few at a time", async () => {
  const { judge, calls, load, store } = await judgeWith((response) => setTimeout(complete, 50, response, CORRECT), {
    concurrency: 3,
  });
  const requests = [...many(9), ...many(9)];
  expect(await sizeOf(requests, "m", store)).toEqual({ calls: 9, tokens: 18 });
  await judge(requests);
  await judge(requests);
  expect(calls).toHaveLength(9);
  expect(load.most).toBeOneOf([2, 3]);
  expect(await sizeOf(requests, "another", store)).toMatchObject({ calls: 9 });
});

test("a refused key ends the job at once, and is in no error", async () => {
  vi.stubEnv("OPENAI_API_KEY", "made-up-key");
  const { judge, calls } = await judgeWith(
    (response, { authorization }) => send(response, 401, { error: { message: `Bad ${authorization}` } }),
    { concurrency: 1 },
  );
  const error = await judge(many(5)).catch((thrown) => thrown);
  expect(error).toMatchObject({ kind: "refused", message: expect.stringContaining("401") });
  expect(inspect(error)).not.toContain("made-up-key");
  expect(calls.map(({ authorization }) => authorization)).toEqual(["Bearer made-up-key"]);
});

test("an endpoint that is down is given up on", async () => {
  const { judge, calls } = await judgeWith((response) => send(response, 503, {}), { concurrency: 1 });
  await expect(judge(many(50))).rejects.toMatchObject({ kind: "unavailable" });
  expect(calls).toHaveLength(10);
});

test.each([
  ["break the server", (response) => send(response, 500, {})],
  ["get a page in place of a reply", (response) => response.end("<html>")],
])("many prompts in a row that %s do not keep a working model from the rest", async (_how, fail) => {
  const { judge } = await judgeWith(
    (response, { said }) => (/^\d/.test(said) ? fail(response) : complete(response, CORRECT)),
    { concurrency: 1 },
  );
  expect(await judge([...about("first"), ...many(12), ...about("last")])).toMatchObject({ readable: 2, failed: 12 });
});

test("a model that says nothing readable is given up on, unless it has done better before", async () => {
  const { judge, calls } = await judgeWith((response, { said }) => complete(response, said), { concurrency: 1 });
  await expect(judge(many(50))).rejects.toThrow('it replied "9"');
  expect(calls).toHaveLength(10);
  await judge(about(CORRECT));
  expect(await judge([...about(CORRECT), ...many(50)])).toMatchObject({ unreadable: 40 });
});

test("a reply that an earlier release stored is found under the same key", () => {
  expect(questionKey("m", { system: "Grade.", user: "a" })).toBe(
    "01302e6f9dce6661bfc775423f3cd8920d13f3d2565db5ec56c7afc38540a133",
  );
});

test("a maintainer's prompts differ in version when they differ in wording", () => {
  const tracks = ["Be strict.", "Be kind.", "Be strict.", undefined].map((judgePrompt, index) => ({
    id: `t${index}`,
    name: "",
    grader: "judge",
    metrics: ["judge"],
    judgePrompt,
  }));
  const benchmark = Benchmark.parse({ id: "ours", name: "", tracks, metrics: [{ id: "judge", name: "" }] });
  const [strict, kind, again, none] = benchmark.tracks.map((track) => judgeVersion(benchmark, track));
  expect([strict === kind, strict === again, none]).toEqual([false, true, null]);
});
