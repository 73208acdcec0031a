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

async function scored(messages: object[], logs: object[], ranges: [number, number, string][], strategy = {}) {
  const condensation_history = ranges.map(([forgotten_events_start, forgotten_events_end, summary]) => ({
    forgotten_events_start,
    forgotten_events_end,
    summary,
    summary_offset: ranges[0][0],
  }));
  const { episodes } = await score(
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
  return { memory: memoryAfterEach(episodes[0]), tokens: episodes[0].steps.map(({ tokens }) => tokens) };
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

const BUDGETED = { memory_strategy: "AdaptiveTokenBudgetMemory", memory_config: { keep_first: 3 } };
const sent = (original_msgs: number, filtered_msgs: number) => ({ original_msgs, filtered_msgs, was_compacted: false });

test("a token budget leaves out the middle even while it writes no summary, and keeps a pinned call's result", async () => {
  const messages = [...opening, ...turn("a"), ...turn("b"), ...turn("c"), ...turn("d"), ...turn("e")];
  const logs = [sent(3, 2), sent(5, 4), sent(7, 6), sent(9, 6), shortened(11, 7, "S")];
  const { memory } = await scored(messages, logs, [], BUDGETED);
  const head = ["system: rules", "user: task", "assistant: a()", RESULT];
  expect(memory[2]).toEqual([...head, "assistant: b()", RESULT, "assistant: c()"]);
  expect(memory[3]).toEqual([...head, "assistant: c()", RESULT, "assistant: d()"]);
  expect(memory[4]).toEqual([...head, "[Summary] S", "assistant: d()", RESULT, "assistant: e()"]);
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
