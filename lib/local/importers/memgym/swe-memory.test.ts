import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { memoryAfterEach } from "@/lib/testing/memory-after";
import { score } from "@/lib/testing/score";

const turn = (...names: string[]) => [
  { role: "assistant", content: null, tool_calls: names.map((id) => ({ id, function: { name: id, arguments: "" } })) },
  ...names.map((id) => ({ role: "tool", tool_call_id: id, content: "one two three four five" })),
];
const opening = [
  { role: "system", content: "rules" },
  { role: "user", content: "task" },
];
const RESULT = "tool: one two three four five";

async function scored(messages: object[], logs: object[], ranges: [number, number, string | null][], strategy = {}) {
  const condensation_history = ranges.map(([forgotten_events_start, forgotten_events_end, summary]) => ({
    forgotten_events_start,
    forgotten_events_end,
    summary,
    summary_offset: ranges[0][0],
  }));
  const { episodes, metric } = await score(
    folderWith({
      "trajectories/a_replay.json": {
        instance_id: "a",
        memory_strategy: "LLMSummarizingMemory",
        reward: 1,
        messages,
        ...strategy,
      },
      "trajectories/a_training.json": { steps: logs.map((memory) => ({ memory })), condensation_history },
    }),
  );
  return {
    memory: memoryAfterEach(episodes[0]),
    hasSnapshots: episodes[0].hasSnapshots,
    tokens: episodes[0].steps.map(({ tokens }) => tokens),
    compression: metric("swe-gym", "compression")?.value,
  };
}

const shortened = (original_msgs: number, filtered_msgs: number, summary?: string) => ({
  original_msgs,
  filtered_msgs,
  summary,
  was_compacted: true,
  original_tokens: 100,
  filtered_tokens: 50,
});

test("a call or a result whose partner was forgotten is neither in memory nor counted", async () => {
  const { memory, tokens } = await scored(
    [...opening, ...turn("a"), ...turn("b", "c"), ...turn("d"), ...turn("e"), ...turn("f"), ...turn("g")],
    [shortened(10, 6, "First"), shortened(12, 8), shortened(14, 6, "Second")],
    [
      [3, 5, "First"],
      [5, 10, "Second"],
    ],
  );
  const head = ["system: rules", "user: task", "assistant: (continued)"];
  expect(memory[3]).toEqual([...head, "[Summary] First", "assistant: d()", RESULT, "assistant: e()"]);
  expect(memory[5]).toEqual([...head, "[Summary] Second", "assistant: f()", RESULT, "assistant: g()"]);
  // A result has 5 tokens, and the word that fills the emptied message has 3.
  expect(tokens.slice(3, 6).map((one) => one?.after)).toEqual([43, 43, 48]);
});

test("of parallel calls, those whose results are kept stay", async () => {
  const messages = [...opening, ...turn("a", "b"), ...turn("c"), ...turn("d")];
  const { memory } = await scored(messages, [shortened(8, 5, "S")], [[4, 7, "S"]]);
  expect(memory[2].slice(2)).toEqual(["assistant: a()", RESULT, "[Summary] S", "assistant: d()"]);
});

test("a condensation before a malformed reply shows at the next step, also when all summaries read the same", async () => {
  const retry = { role: "user", content: "Try again" };
  const { memory, tokens } = await scored(
    [...opening, ...turn("a"), ...turn("b"), retry, ...turn("c"), ...turn("d")],
    [shortened(8, 6), shortened(10, 6, "Same")],
    [
      [2, 4, "Same"],
      [4, 6, "Same"],
    ],
  );
  expect(memory[2].slice(2)).toEqual(["[Summary] Same", "assistant: b()", RESULT, "user: Try again", "assistant: c()"]);
  expect(memory[3].slice(2)).toEqual(["[Summary] Same", "user: Try again", "assistant: c()", RESULT, "assistant: d()"]);
  expect(tokens[2]?.carried).toBe(false);
});

test("a summariser's empty reply reads as the agent saw it, and is no sign of a second try", async () => {
  const messages = [...opening, ...turn("a"), ...turn("b"), ...turn("c")];
  const { memory, compression } = await scored(messages, [{ ...shortened(7, 5), summary: null }], [[2, 4, null]]);
  expect([memory[2][2], compression]).toEqual(["[Summary] None", 2]);
});

test("a message that quotes the summary's mark at the edge of a range leaves the views unknown", async () => {
  const [call, result] = turn("a");
  const messages = [...opening, call, { ...result, content: "[Summary] 3 passed" }, ...turn("b"), ...turn("c")];
  expect((await scored(messages, [shortened(7, 5, "S")], [[2, 3, "S"]])).hasSnapshots).toBe(false);
});

test.each(["original_tokens", "filtered_tokens", "original_msgs"])(
  "a shortened call's %s is refused as text, and withholds compression as null",
  async (field) => {
    const messages = [...opening, ...turn("a"), ...turn("b"), ...turn("c"), ...turn("d")];
    const changed = (value: string | null) =>
      scored(messages, [shortened(7, 5, "S"), { ...shortened(9, 7), [field]: value }], [[2, 4, "S"]]);
    await expect(changed("9")).rejects.toThrow(`"steps.1.memory.${field}" is "9"`);
    expect((await changed(null)).compression).toBeUndefined();
  },
);

const BUDGETED = { memory_strategy: "AdaptiveTokenBudgetMemory", memory_config: { keep_first: 3 } };
const sent = (original_msgs: number, filtered_msgs: number) => ({ original_msgs, filtered_msgs, was_compacted: false });

test("a token budget leaves out the middle even while it writes no summary, and keeps a pinned call's result", async () => {
  const messages = [...opening, ...turn("a"), ...turn("b"), ...turn("c"), ...turn("d"), ...turn("e")];
  const logs = [sent(3, 2), sent(5, 4), sent(7, 6), sent(9, 6), { ...shortened(11, 7, "S"), filtered_tokens: 16 }];
  const { memory } = await scored(messages, logs, [], BUDGETED);
  const head = ["system: rules", "user: task", "assistant: a()", RESULT];
  expect(memory[2]).toEqual([...head, "assistant: b()", RESULT, "assistant: c()"]);
  expect(memory[3]).toEqual([...head, "assistant: c()", RESULT, "assistant: d()"]);
  expect(memory[4]).toEqual([...head, "[Summary] S", "assistant: d()", RESULT, "assistant: e()"]);
});

test("under a token budget, an empty summary is not sent", async () => {
  const messages = [...opening, ...turn("a"), ...turn("b"), ...turn("c"), ...turn("d")];
  const { memory } = await scored(messages, [{ ...shortened(9, 6, ""), filtered_tokens: 12 }], [], BUDGETED);
  expect(memory[3].slice(4)).toEqual(["assistant: c()", RESULT, "assistant: d()"]);
});

test.each([
  ["pinned", 7, 14, ["user: Try again", "assistant: c()"]],
  ["not pinned", 6, 12, ["assistant: c()", RESULT]],
])("under a token budget, the tokens show that the next user message was %s", async (_, kept, tokens, rest) => {
  const retry = { role: "user", content: "Try again" };
  const messages = [...opening, ...turn("a"), retry, ...turn("b"), ...turn("c"), ...turn("d")];
  const { memory } = await scored(messages, [{ ...sent(10, kept), filtered_tokens: tokens }], [], BUDGETED);
  expect(memory[3].slice(4, 6)).toEqual(rest);
});

test("under a token budget, the sizes show that a user message among the latest was not pinned", async () => {
  const retry = { role: "user", content: "Try again" };
  const messages = [...opening, ...turn("a"), ...turn("b"), ...turn("c"), ...turn("d"), retry, ...turn("e")];
  // Three messages are kept, or four to keep a call with its result. A pinned one would have come on top of those.
  const { memory } = await scored(messages, [sent(9, 8), sent(12, 7)], [], BUDGETED);
  expect(memory[4].slice(4)).toEqual(["assistant: d()", RESULT, "user: Try again", "assistant: e()"]);
});

test.each([
  ["NaiveSummarizationMemory", 1, [6, 7], [45, 50]],
  ["SlidingWindowSummaryMemory", 2, [7, 8], [45, 50]],
  ["StructuredSummaryMemory", 2, [7, 8], [45, 50]],
])(
  "a result at the start of the window of %s was not sent, and is not counted",
  async (name, keep_first, kept, after) => {
    // The last five messages start with a result at the first call, and with a reply at the second.
    const messages = [...opening, ...turn("a"), ...turn("b"), ...turn("c"), ...turn("d", "e"), ...turn("f")];
    const logs = [shortened(9, kept[0]), shortened(12, kept[1])];
    const { tokens } = await scored(messages, logs, [], { memory_strategy: name, memory_config: { keep_first } });
    expect(tokens.slice(3, 5).map((one) => one?.after)).toEqual(after);
  },
);

test("where several windows fit a short episode, the default one is taken", async () => {
  // The default keeps 8 × 0.75 − 2 − 1 = 3 messages, of which the first is a result that is not sent.
  const strategy = { memory_strategy: "StructuredSummaryMemory", memory_config: { keep_first: 2, max_size: 8 } };
  const messages = [...opening, ...turn("a"), ...turn("b"), ...turn("c"), ...turn("d"), ...turn("e")];
  const { tokens } = await scored(messages, [shortened(11, 5)], [], strategy);
  expect(tokens[4]?.after).toBe(45);
});

test("under a token budget, a pinned call's result moves up to it once it is not among the latest", async () => {
  const retry = { role: "user", content: "Try again" };
  const messages = [...opening, ...turn("a"), retry, ...turn("b"), ...turn("c"), ...turn("d")];
  const { memory } = await scored(messages, [sent(6, 5), sent(8, 7), sent(10, 7)], [], BUDGETED);
  expect(memory[1].slice(3, 5)).toEqual(["user: Try again", RESULT]);
  expect(memory[2].slice(3, 5)).toEqual([RESULT, "user: Try again"]);
});

test("under a token budget, a summary that was forced and never logged is marked as missing", async () => {
  const messages = [...opening, ...turn("a"), ...turn("b"), ...turn("c"), ...turn("d"), ...turn("e")];
  // The messages that were sent have 12 tokens at both calls.
  const logs = [
    { ...sent(9, 6), filtered_tokens: 12 },
    { ...sent(11, 7), filtered_tokens: 30 },
  ];
  const { memory } = await scored(messages, logs, [], BUDGETED);
  expect(memory[3].slice(4)).toEqual(["assistant: c()", RESULT, "assistant: d()"]);
  expect(memory[4].slice(4)).toEqual([
    "[Summary] (The harness did not log this summary.)",
    "assistant: d()",
    RESULT,
    "assistant: e()",
  ]);
});

// In what follows, the opening has 2 tokens, a result 5, the complaint 2, a mask 4, and a summary of one letter 4.
const complaint = { role: "user", content: "Try again" };
const logged = (reply: number, kept: number, before: number, after: number, summary?: string) => ({
  ...shortened(reply + 1, kept, summary),
  original_tokens: before,
  filtered_tokens: after,
});
const sized = (max_size: number) => ({ memory_config: { max_size } });

test("a call with a malformed reply, which has no log, counts in the compression", async () => {
  const messages = [...opening, ...turn("a"), ...turn("b"), ...turn("c"), complaint, ...turn("d"), ...turn("e")];
  // The first condensation was made for the malformed call, at 8 messages.
  const logs = [sent(7, 6), logged(9, 6, 19, 13), logged(11, 5, 24, 11, "T")];
  const ranges: [number, number, string][] = [
    [2, 6, "S"],
    [6, 9, "T"],
  ];
  const { compression } = await scored(messages, logs, ranges, sized(7));
  expect(compression).toBeCloseTo((17 / 11 + 19 / 13 + 24 / 11) / 3, 12);
});

test("after an error of context length, memory is the second try, unpaired call and all, and the ratio is the first's", async () => {
  const messages = [...opening, ...["a", "b", "c", "d", "e", "f", "g"].flatMap((name) => turn(name))];
  const logs = [logged(10, 6, 22, 11, "S"), logged(12, 6, 27, 11, "T"), logged(14, 8, 32, 16)];
  const ranges: [number, number, string][] = [
    [3, 8, "S"],
    [8, 10, "T"],
  ];
  const { memory, tokens, compression } = await scored(messages, logs, ranges, sized(9));
  expect(memory.slice(4, 7).map((one) => one.slice(2, 4))).toEqual([
    ["assistant: (continued)", "[Summary] S"],
    ["assistant: a()", "[Summary] T"],
    ["assistant: (continued)", "[Summary] T"],
  ]);
  expect(tokens.slice(4, 7).map((one) => one?.after)).toEqual([14, 11, 19]);
  expect(compression).toBeCloseTo((22 / 14 + 27 / 19 + 32 / 19) / 3, 12);
});

test("where tokens start a condensation, one that came sooner than a longer view's was forced", async () => {
  const messages = [...opening, ...["a", "b", "c", "d", "e", "f"].flatMap((name) => turn(name))];
  const logs = [{ ...sent(9, 8), filtered_tokens: 17 }, logged(10, 6, 22, 11, "S"), logged(12, 6, 27, 11, "T")];
  const ranges: [number, number, string][] = [
    [3, 8, "S"],
    [8, 10, "T"],
  ];
  const { memory } = await scored(messages, logs, ranges, sized(400));
  expect([memory[4][2], memory[5][2]]).toEqual(["assistant: (continued)", "assistant: a()"]);
});

const MASKING = { memory_strategy: "ObservationMaskingMemory", memory_config: { keep_first: 2, attention_window: 2 } };
const MASKED = "tool: <MASKED>";
const [callOfA, resultOfA] = turn("a");
const failing = [
  ...opening,
  callOfA,
  { ...resultOfA, content: "two failed" },
  ...turn("b"),
  ...turn("c"),
  ...turn("d"),
];

test.each([
  ["spared", 13, "tool: two failed"],
  ["masked too", 15, MASKED],
])("old observations are masked, and the tokens show that failures were %s", async (_, after, failure) => {
  const { memory } = await scored(failing, [logged(8, 8, 14, after)], [], MASKING);
  expect(memory[3].filter((entry) => entry.startsWith("tool"))).toEqual([failure, MASKED, RESULT]);
});

test("masked views that do not have the logged tokens are not shown", async () => {
  expect((await scored(failing, [logged(8, 8, 14, 14)], [], MASKING)).hasSnapshots).toBe(false);
});

test("a masked call with a malformed reply counts in the compression", async () => {
  const messages = [...opening, ...turn("a"), ...turn("b"), complaint, ...turn("c")];
  const { compression } = await scored(messages, [logged(7, 7, 14, 13)], [], MASKING);
  expect(compression).toBeCloseTo((12 / 11 + 14 / 13) / 2, 12);
});
