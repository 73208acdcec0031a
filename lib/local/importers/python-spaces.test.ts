import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";

test.each([
  ["a unit separator parts words", "Lake\u001fOrma", 1],
  ["a next-line character is stripped", "Lake Orma\u0085", 1],
  ["a no-break space parts words", "Lake\u00a0Orma", 1],
  ["a zero-width no-break space is part of its word", "\ufeffLake Orma", 0],
])("in MemAgent's and MEM1's rules, as in Python, %s", async (_, said, em) => {
  const memagent = {
    input: "Where?",
    answers: ["Lake Orma"],
    num_docs: 50,
    index: 0,
    response: `the answer is ${said}`,
  };
  const mem1 = { q: "Where?", t0: "", r0: `<answer>${said}</answer>`, index: 0, Golden_answer: ["Lake Orma"] };
  const scored = (row: object) => score(folderWith({ "run.jsonl": [row] }));
  expect((await scored(memagent)).metric("ruler-hotpotqa", "em")?.value).toBe(em);
  expect((await scored(mem1)).metric("multi-objective-qa", "em")?.value).toBe(em);
});

test.each([
  ["a unit separator parts words", "Lake\u001fOrma", 1],
  ["a next-line character parts words", "Lake\u0085Orma", 1],
  ["a zero-width no-break space does not", "Lake\ufeffOrma", 0],
])("in LoCoMo's F1, as in Python, %s", async (_, prediction, f1) => {
  const rows = [{ question: "Where?", category: 4, answer: "Lake Orma", prediction }];
  expect((await score(folderWith({ "run.json": rows }))).metric("qa", "f1")?.value).toBe(f1);
});
