import { expect, test } from "vitest";
import { replayEpisode } from "@/lib/testing/replay";
import { compressionOf } from "./episode";

const replay = (...steps) =>
  replayEpisode(
    "e",
    0,
    steps.map((step, at) => ({ episode: "e", step: at + 1, ...step })),
  );

test("the outline counts each step's changes and the size of memory after it", () => {
  const { outline } = replay(
    { memory: [{ id: "a", text: "one" }, "two"] },
    { changes: [{ op: "update", id: "a", text: "three" }] },
    { memory: ["two"] },
  );
  expect(
    outline.map(({ added, updated, deleted, entries, chars }) => [added, updated, deleted, entries, chars]),
  ).toEqual([
    [2, 0, 0, 2, 6],
    [0, 1, 0, 2, 8],
    [0, 0, 1, 1, 3],
  ]);
});

test("an empty memory is a snapshot, and an unrecorded one is not", () => {
  expect([replay({ memory: [] }), replay({ changes: [] }), replay({})].map((one) => one.hasSnapshots)).toEqual([
    true,
    true,
    false,
  ]);
});

test("compression is the mean over shortened steps, and 1 without any", () => {
  expect(compressionOf(replay({ tokens: { before: 40, after: 10 } }, {}, { tokens: { before: 20, after: 10 } }))).toBe(
    3,
  );
  expect(compressionOf(replay({}))).toBe(1);
});
