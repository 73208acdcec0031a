import { expect, test, vi } from "vitest";
import { stepsOf } from "../transcript";
import { sweMemory } from "./swe-memory";
import { tau2Transcript } from "./tau2-memory";

// Work is counted and not timed, so that a busy machine changes nothing.

test.each([
  ["the view is never cut again", {}],
  ["the summariser fails from then on", { memory_failed: true }],
])("after one condensation, τ²-bench's views are listed only until they settle, where %s", (_, later) => {
  const turns = Array.from({ length: 300 }, (_, turn) => turn);
  const messages = turns.flatMap((turn) => [
    { role: "assistant", tool_calls: [{ id: `call-${turn}`, name: "look" }] },
    { role: "tool", id: `call-${turn}`, content: "seen" },
  ]);
  const steps = turns.slice(3).map((turn) => ({
    side: "agent",
    msg_index: 2 * turn,
    memory: turn === 3 ? { new_compaction: true } : later,
  }));
  const agent = [{ start: 0, end: 4, summary: "S", offset: 0 }];
  const transcript = tau2Transcript(messages, { steps, condensation_history: { agent } });
  const listings = [...transcript.calls.values()].map(({ sent }) => vi.spyOn(sent, "entries"));
  const last = [...stepsOf({ episode: "e", ...transcript })].at(-2);
  expect(last.changes.map(({ id }) => id)).toEqual(["message-597", "message-598"]);
  expect(listings.filter(({ mock }) => mock.calls.length > 0).length).toBeLessThanOrEqual(2);
});

const BUDGETED = "AdaptiveTokenBudgetMemory";

test.each([
  ["a token budget that keeps ten turns", BUDGETED, 10, 0],
  ["a token budget that keeps every turn", BUDGETED, Infinity, 0],
  ["a token budget that fits no options", BUDGETED, Infinity, 1],
  ["masking that spares every failure", "ObservationMaskingMemory", Infinity, 0],
])("under %s, ten times the messages are read ten times as often", async (_, strategy, recent, miscount) => {
  const readsFor = async (turns: number) => {
    let reads = 0;
    const counting = (message: object) =>
      new Proxy(message, {
        get(target, field) {
          reads++;
          return target[field];
        },
      });
    const messages = [{ role: "user", content: "task" }];
    const calls = [];
    for (let turn = 0; turn < turns; turn++) {
      const kept = Math.min(turn, recent);
      calls.push({
        reply: messages.length,
        kept: 1 + 2 * kept,
        filtered_tokens: 1 + kept + miscount,
        was_compacted: true,
      });
      messages.push(
        { role: "assistant", tool_calls: [{ id: `call-${turn}`, function: { name: "look", arguments: "" } }] },
        { role: "tool", tool_call_id: `call-${turn}`, content: "failed" },
      );
    }
    const log = { strategy, keep_first: 1, attention_window: 4, calls, records: [] };
    const [...steps] = (await sweMemory("e", { ...log, messages: messages.map(counting) }, false)).steps;
    expect(steps.at(-1).changes === undefined).toBe(miscount > 0);
    return reads;
  };
  expect((await readsFor(400)) / (await readsFor(40))).toBeLessThan(11);
});
