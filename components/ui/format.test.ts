import { expect, test } from "vitest";
import { formatValue } from "./format";

test.each([
  [3_990_000, "number", "3,990,000"],
  [0.25, "number", "0.250"],
  [0.25, "percent", "25.0"],
  [2.5, "ratio", "2.50×"],
])("%d as a %s reads %s", (value, unit, text) => expect(formatValue(value, { unit })).toBe(text));
