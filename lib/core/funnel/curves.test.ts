import { expect, test } from "vitest";
import { poolRetention } from "./curves";

test("sparse points are pooled by their weights, and a full one stays as it is", () => {
  const full = { sessions: 0, facts: 4, held: 1, tasks: 4, accuracy: 0.75 };
  const sparse = [
    { sessions: 2, facts: 1, held: 1, tasks: 3, accuracy: 1 },
    { sessions: 10, facts: 3, held: 0, tasks: 1, accuracy: 0 },
  ];
  expect(poolRetention([full, ...sparse], 2)).toEqual([
    full,
    { sessions: 4, facts: 4, held: 0.25, tasks: 4, accuracy: 0.75 },
  ]);
});

test("without snapshots the share held stays unknown", () => {
  expect(poolRetention([{ sessions: 1, facts: 0, held: null, tasks: 2, accuracy: 0.5 }], 12)[0].held).toBeNull();
});
