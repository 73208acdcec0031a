import fc from "fast-check";
import { expect, test } from "vitest";
import { plainlyTyped, throughMarkup } from "./typography";

const texts = fc.string({ unit: fc.constantFrom(..."a7 *_,$\\n\u00a0\u2011\u200b") });

test("a plainly typed text has its characters where they were", () => {
  fc.assert(fc.property(texts, (text) => void expect(plainlyTyped(text)).toHaveLength(text.length)));
  expect(plainlyTyped("_a_b_ __c__")).toBe("*a_b* **c**");
});

test("each letter and figure is found through markup, at its place", () => {
  const signsIn = (text: string) =>
    Array.from(text.matchAll(/[a7]/g), ({ index }) => ({ start: index, end: index + 1 }));
  fc.assert(fc.property(texts, (written) => void expect(throughMarkup(written, signsIn)).toEqual(signsIn(written))));
  const whole = (text: string) => [{ text, start: 0, end: text.length }];
  expect(throughMarkup("**19**  of 2*3", whole)).toEqual([{ text: "19 of 2*3", start: 2, end: 14 }]);
});
