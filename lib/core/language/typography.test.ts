import fc from "fast-check";
import { expect, test } from "vitest";
import { plainlyTyped, withoutMarkup } from "./typography";

const texts = fc.string({ unit: fc.constantFrom(..."a7 *_,\u00a0\u2011\u200b") });

test("a plainly typed text has its characters where they were", () => {
  fc.assert(fc.property(texts, (text) => void expect(plainlyTyped(text)).toHaveLength(text.length)));
  expect(plainlyTyped("_a_b_ __c__")).toBe("*a_b* **c**");
});

test("what is left without markup stood at its positions, and keeps every letter and figure", () => {
  fc.assert(
    fc.property(texts, (written) => {
      const { text, positions } = withoutMarkup(written);
      expect(positions.map((at) => written[at]).join("")).toBe(text);
      expect(text.match(/[a7]/g)).toEqual(written.match(/[a7]/g));
    }),
  );
  expect(withoutMarkup("**19**  of 2*3").text).toBe("19 of 2*3");
});
