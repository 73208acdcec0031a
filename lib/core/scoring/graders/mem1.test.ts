import fc from "fast-check";
import { expect, test } from "vitest";
import { mem1 } from "./mem1";

const measures = (answer: string | string[], gold: unknown[]) =>
  mem1.grade({ task: "t", answer }, { task: "t", gold })?.measures;

const gold = [["Orma", "Lake Orma"], ["3,677"]];

test.each([
  ["lake orma; 3 677", 2, 2],
  [["Orma", "3677"], 1, 1],
  ["the Orma; 677 677", 0, 2 / 3 + 2 / 3],
  ["3,677; Orma", 0, 0],
  ["Orma; 3,677;", 0, 0],
  ["Orma", 0, 0],
])("%j has EM %d", (answer, em, f1) => {
  expect(measures(answer, gold)).toEqual({ score: em / 2, em, f1: expect.closeTo(f1) });
});

test("a flat list is one question's accepted answers", () => {
  expect(measures("Vell", ["Orma", "Vell"])).toEqual({ score: 1, em: 1, f1: 1 });
});

test("the sums count the objectives that were answered rightly", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.stringMatching(/^[a-z]+$/), fc.boolean()), { minLength: 1 }), (objectives) => {
      const right = objectives.filter(([, known]) => known).length;
      const answer = objectives.map(([word, known]) => (known ? word.toUpperCase() : "0")).join("; ");
      const accepted = objectives.map(([word]) => [word]);
      expect(measures(answer, accepted)).toMatchObject({ em: right, f1: right });
    }),
  );
});
