import { expect, test } from "vitest";
import type { Memory } from "@/lib/core/bundle";
import { MemoryState } from "@/lib/core/trace";
import { markerOf } from "./marker";
import { memoryOf } from "./memory-rows";

function shown(first: Memory, second: Memory, query: Partial<Parameters<typeof memoryOf>[1]> = {}) {
  const state = new MemoryState();
  state.advance({ memory: first });
  const before = state.list();
  const step = { step: 2, delta: state.advance({ memory: second }) };
  const memory = memoryOf({ step, before, after: state.list() }, { memory: "changes", ...query }, markerOf(query));
  const lines = memory.rows.map(({ op, text }) => `${op}: ${text.pieces.map((piece) => piece.text).join("|")}`);
  return { ...memory, lines };
}

const FIRST = ["Owns a kiln", "Teaches pottery on Monday evenings", "Dislikes fennel"];
const SECOND = ["Teaches pottery on Friday evenings", "Dislikes fennel", "Runs a stall"];

test("an entry without an id that was reworded is one edit", () => {
  expect(shown(FIRST, SECOND)).toMatchObject({
    lines: ["delete: Owns a kiln", "update: Teaches pottery on |Monday|Friday| evenings", "add: Runs a stall"],
    unchanged: 1,
  });
});

test("the whole memory is as it stands, with nothing that was removed", () => {
  expect(shown(FIRST, SECOND, { memory: "all" }).lines).toEqual([
    "update: Teaches pottery on Friday evenings",
    "keep: Dislikes fennel",
    "add: Runs a stall",
  ]);
});

test("a search also finds what the step removed", () => {
  expect(shown(FIRST, SECOND, { find: "kiln" }).lines).toEqual(["delete: Owns a |kiln"]);
});

test("a long memory opens at the page of the followed entry, and a page past its end at the last", () => {
  const many = Array.from({ length: 350 }, (_, at) => ({ id: `m${at}`, text: `Note ${at}` }));
  expect(shown([], many, { entry: "m234" }).rows[0]?.id).toBe("m234");
  expect(shown([], many, { entry: "m234", memory: "all" })).toMatchObject({ from: 200, total: 350 });
  expect(shown([], many, { from: 9000 }).lines).toHaveLength(50);
  expect(shown(many, many, { entry: "m234" }).kept[0]?.id).toBe("m234");
});
