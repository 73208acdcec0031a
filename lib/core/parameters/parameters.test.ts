import { expect, test } from "vitest";
import { compareValues, filterWith, fitsFilter, nameAlone, namerOf, numberIn } from ".";

const run = (parameters, system = "Notes") => ({ system, parameters });
const names = (...runs) => runs.map(namerOf(runs));

test("a run is named by what tells it from the others of its system, and by nothing else", () => {
  const shared = { temperature: "0" };
  expect(
    names(
      run({ ...shared, seed: "1", window: "2" }),
      run({ ...shared, seed: "2", window: "8" }),
      run(shared),
      run({ k: "5" }, "Graph"),
    ),
  ).toEqual(["Notes · window=2, seed=1", "Notes · window=8, seed=2", "Notes", "Graph"]);
  expect(nameAlone(run({ seed: "1", budget: "20" }))).toBe("Notes · budget=20, seed=1");
});

test("of many parameters, a name keeps three and those that it needs", () => {
  const runs = [0, 1, 2, 3].map((n) =>
    run({ a: `${n % 2}`, b: `${n % 2}`, c: `${n % 2}`, d: `${n % 2}`, e: `${n >> 1}`, out: `/runs/${n}` }),
  );
  expect(names(...runs)[3]).toBe("Notes · a=1, b=1, c=1, e=1");
  expect(new Set(names(...runs)).size).toBe(4);
});

test("a parameter may have the name of something that every object has", () => {
  expect(names(run({ constructor: "x" }), run({}))).toEqual(["Notes · constructor=x", "Notes"]);
});

test("numbers sort as numbers, and before texts", () => {
  const sorted = ["-2", "3e-5", "0.25", "0.3", "900", "32k", "1M", "step-9", "step-10"];
  expect(sorted.toReversed().sort(compareValues)).toEqual(sorted);
  expect(["", "0x10", "Infinity", "1e999", "7b"].map(numberIn)).toEqual([null, null, null, null, null]);
});

test("a filter holds several pairs, whose values may have any sign in them", () => {
  const filter = filterWith(filterWith("seed=1", "prompt", "a=b; c"), "seed", "2");
  expect(fitsFilter({ seed: "2", prompt: "a=b; c" }, filter)).toBe(true);
  expect(fitsFilter({ seed: "1", prompt: "a=b; c" }, filter)).toBe(false);
  expect(filterWith(filter, "prompt", null)).toBe("seed=2");
});
