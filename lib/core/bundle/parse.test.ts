import { expect, test } from "vitest";
import { z } from "zod";
import { parseAt, parseRecord } from "./parse";
import { Result } from "./result";
import { Step } from "./step";

test("a field that a strict schema lacks is named by its path", () => {
  const schema = z.object({ tracks: z.array(z.strictObject({})) });
  expect(() => parseAt(schema, { tracks: [{ metrcs: [] }] }, { file: "b.json" })).toThrow(
    'b.json: there is no field "tracks.0.metrcs".',
  );
});

const parsed = (fields, schema = Result) => parseRecord(schema, { task: "a", ...fields }, { file: null });

test("a harness's own field with one of our names is metadata", () => {
  const own = {
    recall: 0.8,
    prediction: "It is Oslo",
    criteria: ["be brief"],
    evidence: "page 3",
    options: { seed: 1 },
  };
  const ours = { answer: "Oslo", gold: "Oslo" };
  expect(parsed({ ...ours, ...own })).toEqual({ task: "a", ...ours, metadata: own });
});

test.each([
  [["Oslo", "Porto"]],
  [{ B: "Porto", A: "Oslo" }],
  [
    [
      { label: "A", text: "Oslo" },
      { label: "B", text: "Porto" },
    ],
  ],
])("the options %j are read in the order of their letters", (options) =>
  expect(parsed({ options }).options).toEqual(["Oslo", "Porto"]),
);

test.each([
  [{ prediction: { probSafe: 2, safe: true } }, '"prediction.probSafe" is 2'],
  [{ answer: "Oslo", prediction: "Porto" }, 'the reply belongs in "answer"'],
  [{ options: "['Oslo', 'Porto']" }, "expected a JSON list"],
  [{ options: { A: "Oslo", C: "Porto" } }, '"options"'],
  [{ checks: [{ name: "db", passed: false }, null] }, '"checks.1"'],
  [{ retrieved: [{ id: 1, content: "Lives in Oslo" }] }, "text"],
  [{ task: 2 ** 60 }, "put it in quotes"],
])("%j could be misread, and is refused", (fields, message) => expect(() => parsed(fields)).toThrow(message));

test("a retrieved item may be only an id, but a new memory entry needs its text", () => {
  expect(parsed({ retrieved: [{ id: 7, score: 0.4, at: "2031-05-08 10:00" }] }).retrieved).toEqual([
    { id: "7", text: "" },
  ]);
  const changes = [{ op: "add", id: 1, content: "Lives in Oslo" }];
  expect(() => parsed({ episode: "e", step: 1, changes }, Step)).toThrow('"changes.0.text" is missing');
});

test("a change's operation may be in any letter case", () => {
  const stepWith = (op) => parsed({ episode: "e", step: 1, changes: [{ op, id: 1, text: "Lives in Oslo" }] }, Step);
  expect(["ADD", "Update", "delete"].map((op) => stepWith(op).changes[0].op)).toEqual(["add", "update", "delete"]);
  expect(() => stepWith("merge")).toThrow('"changes.0.op" is "merge" (expected one of "add"|"update"|"delete")');
});
