import fc from "fast-check";
import { expect, test } from "vitest";
import { memoryAfterEach } from "@/lib/testing/memory-after";
import { replayEpisode } from "@/lib/testing/replay";
import { type Call, stepsOf } from "./transcript";

const chat = (turns: number) =>
  Array.from({ length: 2 * turns }, (_, index) => ({ role: index % 2 ? "assistant" : "user", content: `m${index}` }));

const replay = (turns: number, calls: Map<number, Call>) => [
  ...stepsOf({ episode: "e", messages: chat(turns), calls, inHistory: () => true }),
];

test("replaying changes gives the view that the records define, at every step", () => {
  const turns = fc.array(fc.option(fc.nat(6), { nil: undefined, freq: 2 }), {
    minLength: 1,
    maxLength: 25,
    size: "max",
  });
  fc.assert(
    fc.property(turns, fc.nat(2), (drops, keepFirst) => {
      const texts = chat(drops.length).map(({ role, content }) => `${role}: ${content}`);
      const calls = new Map<number, Call>();
      let [end, summary] = [keepFirst, ""];
      const views = drops.map((drop, turn) => {
        const reply = 2 * turn + 1;
        if (drop !== undefined && end + drop < reply) {
          summary = `s${turn}`;
          calls.set(reply, { condensation: { start: end, end: end + drop + 1, summary, offset: keepFirst } });
          end += drop + 1;
        }
        const history = texts.slice(0, reply + 1);
        return summary ? history.toSpliced(keepFirst, end - keepFirst, `[Summary] ${summary}`) : history;
      });
      expect(memoryAfterEach(replayEpisode("e", 0, replay(drops.length, calls)))).toEqual(views);
    }),
  );
});

test("the steps grow in line with the transcript, however large the view", () => {
  const sizeOf = (turns: number) => {
    const calls = new Map<number, Call>();
    for (let turn = turns / 2; turn < turns; turn++)
      calls.set(2 * turn + 1, {
        condensation: { start: 1, end: 2 + turn - turns / 2, summary: `s${turn}`, offset: 1 },
      });
    return JSON.stringify(replay(turns, calls)).length;
  };
  expect(sizeOf(1000) / sizeOf(100)).toBeLessThan(11);
});
