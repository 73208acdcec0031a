import fc from "fast-check";
import { expect, test } from "vitest";
import { memoryAfterEach } from "@/lib/testing/memory-after";
import { replayEpisode } from "@/lib/testing/replay";
import { type Call, type Entry, entryOf, stepsOf } from "./transcript";

const chat = (turns: number) =>
  Array.from({ length: 2 * turns }, (_, index) => ({ role: index % 2 ? "assistant" : "user", content: `m${index}` }));

const replay = (turns: number, calls: Map<number, Call>) => [
  ...stepsOf({ episode: "e", messages: chat(turns), calls, inHistory: () => true }),
];

const entries = (from: number, to: number) =>
  chat(to)
    .map((message, index) => entryOf({ message, index }))
    .slice(from, to);

test("replaying changes gives what each call was sent and its reply, at every step", () => {
  const turns = fc.array(fc.option(fc.tuple(fc.nat(2), fc.nat(6)), { nil: undefined }), {
    minLength: 1,
    maxLength: 25,
  });
  fc.assert(
    fc.property(turns, (cuts) => {
      const calls = new Map<number, Call>();
      let view: Entry[] = [];
      const views = cuts.map((cut, turn) => {
        const reply = 2 * turn + 1;
        const grown = [...view.filter(({ id }) => !cut || id !== "summary"), ...entries(reply - 1, reply)];
        const sent = cut ? grown.toSpliced(...cut, { id: "summary", text: `s${turn}` }) : grown;
        if (cut) calls.set(reply, { sent: { entries: () => sent } });
        view = [...sent, ...entries(reply, reply + 1)];
        return view.map(({ text }) => text);
      });
      expect(memoryAfterEach(replayEpisode("e", 0, replay(cuts.length, calls)))).toEqual(views);
    }),
  );
});

test("the steps grow in line with the transcript, however large the view", () => {
  const sizeOf = (turns: number) => {
    const history = entries(0, 2 * turns);
    const calls = new Map<number, Call>();
    for (let turn = turns / 2; turn < turns; turn++) {
      const summary = { id: "summary", text: `s${turn}` };
      calls.set(2 * turn + 1, {
        sent: { entries: () => history.slice(0, 2 * turn + 1).toSpliced(1, 1 + turn - turns / 2, summary) },
      });
    }
    return JSON.stringify(replay(turns, calls)).length;
  };
  expect(sizeOf(400) / sizeOf(40)).toBeLessThan(11);
});
