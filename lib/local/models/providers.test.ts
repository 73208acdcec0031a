import { expect, test, vi } from "vitest";
import { askAll } from "./ask-all";
import { ChatModel } from "./chat-model";
import { complaintOf } from "./complaint";
import { verdictQuestion } from "./judge";
import { ModelSettings } from "./model-settings";
import { complete, type Script, scriptedServer, send } from "./testing/scripted-server";

const pauses = vi.hoisted((): number[] => []);
vi.mock("node:timers/promises", () => ({ setTimeout: async (ms: number) => void pauses.push(ms) }));
const waited = () => pauses.reduce((sum, ms) => sum + ms, 0);

const CORRECT = '{"reason": "Same lake.", "verdict": "correct"}';
const bad = (response, message, more = {}, status = 400) => send(response, status, { error: { message, ...more } });
const asGemini = (response, status, message, more = {}) =>
  response.writeHead(status).end(JSON.stringify([{ error: { code: status, message, ...more } }]));

async function judge(script: Script, answers = ["first", "second", "third"], settings = {}) {
  pauses.length = 0;
  const { endpoint, calls } = await scriptedServer(script);
  const model = new ChatModel(ModelSettings.parse({ endpoint, model: "m", concurrency: 1, ...settings }));
  const store = new Map<string, string>();
  const questions = answers.map((user) => verdictQuestion({ system: "Grade.", user, form: { scale: "binary" } }));
  const outcome = await askAll(questions, { model, store }).catch((error) => error);
  return { outcome, store, bodies: calls.map(({ body }) => body) };
}

const refusing =
  (field: string, message: string): Script =>
  (response, { body }) =>
    field in body ? bad(response, message) : complete(response, CORRECT);

test("the first request has max_tokens alone, which Ollama obeys and Gemini accepts", async () => {
  const { bodies } = await judge((response) => complete(response, CORRECT));
  expect(Object.keys(bodies[0])).toEqual(["model", "messages", "temperature", "max_tokens"]);
});

test("OpenAI's reasoning models get max_completion_tokens and no temperature, which is learnt once", async () => {
  const noTemperature = refusing("temperature", "Unsupported value: 'temperature' does not support 0 with this model.");
  const { outcome, bodies } = await judge((response, call, earlier) =>
    "max_tokens" in call.body
      ? bad(response, "Unsupported parameter: 'max_tokens' is not supported with this model.")
      : noTemperature(response, call, earlier),
  );
  expect([outcome.readable, bodies.length]).toEqual([3, 5]);
  expect(bodies.at(-1)).toEqual({ model: "m", messages: expect.any(Array), max_completion_tokens: 2048 });
});

test("calls that are under way together all learn that Claude takes no temperature", async () => {
  const script = refusing("temperature", "`temperature` is deprecated for this model.");
  expect((await judge(script, undefined, { concurrency: 3 })).outcome).toMatchObject({ readable: 3, failed: 0 });
});

test("a model with no system role gets one message", async () => {
  const { outcome, bodies } = await judge((response, { body }) =>
    body.messages.length > 1 ? bad(response, "System role not supported") : complete(response, CORRECT),
  );
  expect([outcome.readable, bodies.at(-1).messages]).toEqual([3, [{ role: "user", content: "Grade.\n\nthird" }]]);
});

test("where vLLM's context has no room for the cap, the reply gets the room that is left", async () => {
  const message =
    "This model's maximum context length is 2048 tokens. However, you requested 2148 tokens (100 in the messages, 2048 in the completion).";
  expect((await judge(refusing("max_tokens", message))).outcome).toMatchObject({ readable: 3 });
});

test.each([
  ["content management", (response) => bad(response, "Filtered by content management.", { code: "content_filter" })],
  ["content_filter", (response) => send(response, 200, { choices: [{ finish_reason: "content_filter" }] })],
  ["no reason given", (response) => send(response, 200, { choices: [] })],
  ["I cannot help", (response) => send(response, 200, { choices: [{ message: { refusal: "I cannot help." } }] })],
  [
    "400 The input token count",
    (response) => asGemini(response, 400, "The input token count (9) exceeds the maximum."),
  ],
  ["429 Request too large", (response) => bad(response, "Request too large on tokens per min (TPM).", {}, 429)],
  ["400 Something new", (response) => bad(response, "Something new.")],
  ["403 <h1>Blocked", (response) => response.writeHead(403).end("<h1>Blocked</h1>")],
  ["Upstream failed", (response) => bad(response, "Upstream failed.", {}, 200)],
])("prompts that meet %j fail alone and at once, however many come first", async (said, fail) => {
  const answers = [...Array.from({ length: 12 }, (_, n) => `bad ${n}`), "good"];
  const { outcome, store } = await judge(
    (response, call) => (call.said.startsWith("bad") ? fail(response) : complete(response, CORRECT)),
    answers,
  );
  expect(outcome).toEqual({ readable: 1, unreadable: 0, failed: 12, lastFailure: expect.stringContaining(said) });
  expect([store.size, waited()]).toEqual([1, 0]);
});

test.each([
  ["API key not valid", (response) => asGemini(response, 400, "API key not valid."), 2],
  ["quota", (response) => bad(response, "You are out of quota.", { code: "insufficient_quota" }, 429), 1],
  ["model 'm' not found", (response) => send(response, 404, { error: "model 'm' not found" }), 1],
])("%j would meet every prompt, and ends the job with the provider's words", async (said, fail, calls) => {
  const { outcome, bodies } = await judge(fail);
  expect(outcome).toMatchObject({ kind: "refused", message: expect.stringContaining(said) });
  expect(bodies).toHaveLength(calls);
});

test("a model that is cut off while it thinks gets more room", async () => {
  const { outcome, bodies } = await judge((response, { body }) =>
    body.max_tokens > 5000 ? complete(response, CORRECT) : complete(response, "", { finish_reason: "length" }),
  );
  expect([outcome.readable, bodies.map((body) => body.max_tokens)]).toEqual([3, [2048, 16_384, 16_384, 16_384]]);
});

test("a reply that is still cut off is not stored", async () => {
  const { outcome, store } = await judge((response) => complete(response, "<think>Hm", { finish_reason: "length" }));
  expect([outcome.failed, outcome.lastFailure, store.size]).toEqual([3, expect.stringContaining("out of tokens"), 0]);
});

test.each(["Quota exceeded. Please retry in 50s.", "Slow down."])(
  "a minute's limit is waited out: %s",
  async (said) => {
    const { outcome } = await judge((response) =>
      waited() < 60_000 ? asGemini(response, 429, said) : complete(response, CORRECT),
    );
    expect(outcome).toMatchObject({ readable: 3, failed: 0 });
  },
);

test("a limit that never clears is given up on", async () => {
  const { outcome } = await judge((response) => asGemini(response, 429, "Slow down."), ["only"]);
  expect(outcome).toMatchObject({ failed: 1, lastFailure: expect.stringContaining("429 Slow down.") });
  expect(waited()).toBeLessThan(240_000);
});

test.each([
  [{ "retry-after": "7" }, "", 7000],
  [{}, "Please try again in 1m2.5s.", 62_500],
  [{}, "Please try again in 120ms.", 120],
  [{}, '{"retryDelay": "26s"}', 26_000],
  [{}, "Later.", null],
])("the wait in %j and %j is %s ms", (headers, body, wait) => {
  expect(complaintOf(429, body, (name) => headers[name] ?? null).waitMs).toBe(wait);
});
