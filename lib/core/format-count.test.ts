import fc from "fast-check";
import { expect, test } from "vitest";
import { formatCount } from "./format-count";

test("a count is written as the English locale writes it", () => {
  fc.assert(
    fc.property(fc.maxSafeInteger(), (count) => formatCount(count) === count.toLocaleString("en")),
    { seed: 1 },
  );
  expect([999.5, 1540, 0.2].map(formatCount)).toEqual(["1,000", "1,540", "0"]);
});
