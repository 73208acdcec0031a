import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mean, total } from "@/lib/core/stats";
import { describeShared, shared } from "@/lib/testing/shared";
import { beliefEntropy, tokenEntropies } from "./entropy";
import { probeProblem } from "./probe-reply";

const [HALF, FIFTH] = [Math.log(0.5), Math.log(0.2)];
const listing = (...logprobs: number[]) => ({
  token: "a",
  logprob: logprobs[0],
  bytes: null,
  top_logprobs: logprobs.map((logprob, index) => ({ token: index ? "�" : "a", logprob })),
});
const chat = listing(HALF, FIFTH);
const sure = listing(0, -30);
const legacy = { tokens: ["a"], token_logprobs: [HALF], top_logprobs: [{ b: FIFTH, a: HALF }] };
const echoed = {
  tokens: ["Q", "?", "a"],
  token_logprobs: [null, 0, HALF],
  top_logprobs: [null, { "?": 0 }, ...legacy.top_logprobs],
};
const plain = (field: string, ...probs: number[]) => probs.map((prob) => ({ [field]: "a", prob }));
const choice = (content: unknown[], index = 0) => ({ index, logprobs: { content } });

test.each(
  Object.entries({
    "chat logprobs": { content: [chat], refusal: null },
    "a list of positions": [chat],
    "a chat response with two choices": { choices: [choice([chat]), choice([sure], 1)] },
    Responses: { output: [{ type: "reasoning" }, { content: [{ type: "output_text", logprobs: [chat] }] }] },
    "legacy completions": legacy,
    "an echo with usage": { choices: [{ logprobs: echoed }], usage: { completion_tokens: 1 } },
    "an echo with the reply's text": echoed,
    "llama.cpp": { content: "a", tokens: [7], completion_probabilities: [{ id: 7, ...chat }] },
    "llama.cpp after sampling": [{ token: "a", prob: 0.5, top_probs: plain("token", 0.5, 0.2) }],
    "older llama.cpp": { completion_probabilities: [{ content: "a", probs: plain("tok_str", 0.5, 0.2, 0) }] },
    "a stream": `data: ${JSON.stringify({ choices: [choice([chat])] })}\r\n\r\ndata: {"cut\n\ndata: [DONE]\n`,
    "a Responses stream": ["delta", "done"].map((end) => ({ type: `response.output_text.${end}`, logprobs: [chat] })),
    sentinels: [{ ...listing(HALF, FIFTH, -9999, -3.4e38), logprob: -9999 }],
  }),
)("p = 0.5, 0.2 of 10 tokens, as %s", (_shape, logprobs) => {
  const bounds = {
    value: expect.closeTo(1.029653, 6),
    upper: expect.closeTo(1.653485, 6),
    coverage: expect.closeTo(0.7),
  };
  const probe = { text: "a", logprobs };
  expect(beliefEntropy(probe, 10)).toEqual({ ...bounds, recomputed: true });
  expect(tokenEntropies(probe, 10)).toMatchObject([
    {
      token: "a",
      alternatives: [{ probability: expect.closeTo(0.5) }, { probability: expect.closeTo(0.2) }],
      entropy: { ...bounds, tighter: expect.closeTo(1.220607, 6) },
    },
  ]);
});

test.each([
  ["no-tokens", null],
  ["no-tokens", { content: null }],
  ["no-alternatives", [{ token: "a", logprob: -1, top_logprobs: [] }]],
  ["no-alternatives", { tokens: ["a"], token_logprobs: [-1], top_logprobs: null }],
  ["raw-logits", [chat, listing(21.5, 19)]],
  ["raw-logits", [listing(-0.1, -0.2)]],
  ["collapsed", [listing(0, -9999), { token: "a", prob: 1, top_probs: plain("token", 1) }]],
  ["echo", echoed],
])("%s gives no entropy, and leaves the submitter's own marked as such", (problem, logprobs) => {
  expect([probeProblem({ logprobs }), beliefEntropy({ logprobs }, 10)]).toEqual([problem, null]);
  expect(beliefEntropy({ logprobs, entropy: 2 }, 10)).toMatchObject({ value: 2, recomputed: false });
});

test("tokens that print alike stay apart, and a position without alternatives is left out of the mean", () => {
  const logprobs = [listing(HALF, 2 * HALF, 2 * HALF), listing()];
  expect(beliefEntropy({ logprobs, entropy: 9 }, undefined)).toMatchObject({
    value: expect.closeTo(-1.5 * HALF),
    upper: null,
  });
  expect(tokenEntropies({ logprobs }, undefined)[1]?.entropy).toBeNull();
});

test("mass that rounding put over 1 is clamped", () => {
  expect(beliefEntropy({ logprobs: [listing(1.3e-7)] }, 10)).toMatchObject({ value: 0, upper: 0, coverage: 1 });
});

test("the bounds hold the true entropy, also when an unlikely chosen token is added to the list", () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 999 }), { minLength: 2 }),
      fc.nat(5),
      fc.nat(),
      (weights, k, drawn) => {
        const all = weights.map((weight) => weight / total(weights)).sort((a, b) => b - a);
        const chosen = drawn % all.length;
        const listed = all.flatMap((p, index) => (index <= k || index === chosen ? [[`t${index}`, Math.log(p)]] : []));
        const logprobs = { tokens: [`t${chosen}`], top_logprobs: [Object.fromEntries(listed)] };
        const { value = 0, tighter = 0, upper = 0 } = tokenEntropies({ logprobs }, all.length)[0]?.entropy ?? {};
        const ordered = [value, tighter, -total(all.map((p) => p * Math.log(p))), upper ?? 0];
        return ordered.every((bound, index) => bound >= (ordered[index - 1] ?? 0) - 1e-9);
      },
    ),
  );
});

test("any JSON gives a finite entropy or a reason", () => {
  const field = fc.constantFrom("content", "token", "tokens", "logprob", "prob", "probs", "top_logprobs", "choices");
  fc.assert(
    fc.property(fc.object({ key: field, maxDepth: 4 }), (logprobs) => {
      const entropy = beliefEntropy({ logprobs }, 100);
      return entropy ? entropy.value >= 0 && Number.isFinite(entropy.upper) : probeProblem({ logprobs }) !== null;
    }),
  );
});

describeShared("real log-probabilities", () => {
  const read = (name: string) => readFileSync(shared("corpus/logprobs", name), "utf8");

  test.each([
    ["openai-chat-top5.json", 59, 0.240192, 0.240607, 0.25226],
    ["openai-chat-top20-sentinel.json", 150, 0.89622, 0.948504, 1.117879],
  ])("%s", (name, length, lumped, tighter, upper) => {
    const probe = { logprobs: JSON.parse(read(name)) };
    const tokens = tokenEntropies(probe, 200_000);
    expect(tokens).toHaveLength(length);
    expect(beliefEntropy(probe, 200_000)).toMatchObject({
      value: expect.closeTo(lumped, 6),
      upper: expect.closeTo(upper, 6),
    });
    expect(mean(tokens.map(({ entropy }) => entropy?.tighter ?? 0))).toBeCloseTo(tighter, 6);
  });

  test("a stream without alternatives says so", () => {
    expect(probeProblem({ logprobs: read("openai-chat-stream-no-alternatives.sse") })).toBe("no-alternatives");
  });
});
