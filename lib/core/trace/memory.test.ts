import fc from "fast-check";
import { expect, test } from "vitest";
import { Step } from "@/lib/core/bundle";
import { MemoryState, WHOLE_TEXT } from "./memory";

const text = fc.constantFrom("a", "bb", "ccc", "");
const item = fc.oneof(
  text,
  fc.record(
    { id: fc.constantFrom("1", "2", "3"), text, pinned: fc.boolean(), source: fc.subarray(["D1:1", "D1:2"]) },
    { requiredKeys: ["text"] },
  ),
);

test("memory is each snapshot in turn, and replaying the differences gives the same", () => {
  fc.assert(
    fc.property(fc.array(fc.array(item)), (snapshots) => {
      const [state, replay] = [new MemoryState(), new MemoryState()];
      for (const memory of snapshots) {
        replay.apply(state.advance({ memory }));
        const texts = memory.map((one) => one.text ?? one);
        expect(state.list().map((entry) => entry.text)).toEqual(texts);
        expect(state.list().map((entry) => Boolean(entry.pinned))).toEqual(memory.map((one) => Boolean(one.pinned)));
        expect(state.list().map((entry) => entry.source ?? [])).toEqual(memory.map((one) => one.source ?? []));
        expect(state.chars).toBe(texts.join("").length);
        expect(replay.list()).toEqual(state.list());
        expect(state.advance({ memory })).toEqual({ changes: [] });
      }
    }),
  );
});

test("changes are reported as what they really do", () => {
  const state = new MemoryState([{ id: "a", text: "old", pinned: true }]);
  const changes = [
    { op: "add", id: "a", text: "new" },
    { op: "update", id: "b", text: "fresh" },
    { op: "update", id: "b", text: "fresh" },
    { op: "delete", id: "nobody" },
  ] as const;
  expect(state.advance({ changes: [...changes] }).changes).toEqual([
    { op: "update", id: "a", text: "new", pinned: true },
    { op: "add", id: "b", text: "fresh" },
  ]);
});

test("an entry keeps its source until a change names another", () => {
  const state = new MemoryState();
  const sourceAfter = (change) => {
    state.advance(Step.parse({ episode: "e", step: 1, changes: [{ op: "update", id: "a", ...change }] }));
    return state.get("a").source;
  };
  expect(sourceAfter({ text: "Has a kite", source: "D1:3" })).toEqual(["D1:3"]);
  expect(sourceAfter({ text: "Has a red kite" })).toEqual(["D1:3"]);
  expect(sourceAfter({ text: "Has a kite", source: { app: "chat" } })).toEqual(["D1:3"]);
  expect(sourceAfter({ source: ["D1:3", 7] })).toEqual(["D1:3", "7"]);
  expect(sourceAfter({ source: [] })).toBeUndefined();
});

test("one text is one entry, which a step without memory leaves and an empty text removes", () => {
  const state = new MemoryState();
  state.advance({ memory: "notes" });
  expect(state.advance({})).toEqual({ changes: [] });
  expect(state.advance({ memory: "" }).changes).toEqual([{ op: "delete", id: WHOLE_TEXT }]);
});
