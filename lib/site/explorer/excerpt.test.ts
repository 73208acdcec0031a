import fc from "fast-check";
import { expect, test } from "vitest";
import { excerptOf, fieldsOf } from "./excerpt";
import { markerOf } from "./marker";
import { pictureOf, valueAt } from "./value";

test("what is shown and what is cut add up to the text, and no emoji is split", () => {
  fc.assert(
    fc.property(fc.nat(30_000), fc.nat(30_000), fc.nat(1), (before, after, shift) => {
      const text = `${"x".repeat(shift)}${"🐝".repeat(before)}hive${"🐝".repeat(after)}`;
      const { pieces } = excerptOf(text, "path", markerOf({ find: "HIVE" })(text));
      expect(pieces.reduce((sum, { text, omitted = 0 }) => sum + text.length + omitted, 0)).toBe(text.length);
      expect(pieces.filter(({ marked }) => marked)).toEqual([{ text: "hive", marked: true }]);
      expect(pieces.some(({ text }) => /\p{Surrogate}/u.test(text))).toBe(false);
      expect(pieces.map(({ text }) => text).join("").length).toBeLessThan(21_000);
    }),
    { numRuns: 40 },
  );
});

test("a cut field's path leads back to all of it, whatever its name", () => {
  const record = { metadata: { "a.b": "long ".repeat(9000), 7: "other ".repeat(9000) } };
  const fields = fieldsOf(record.metadata, "metadata");
  expect(Object.fromEntries(fields.map(({ name, value }) => [name, valueAt(record, value.path ?? "")]))).toEqual(
    record.metadata,
  );
  expect(valueAt(record, "metadata.constructor")).toBeUndefined();
});

test("a search is for its very characters, and a followed phrase for its words in any form", () => {
  expect(markerOf({ find: "c++ (" })("cc ( or C++ (")).toEqual([[8, 13]]);
  const text = "She sold a kayak. She paints kayaks.";
  expect(markerOf({ follow: "painted kayak" })(text).map((mark) => text.slice(...mark))).toEqual(["paints", "kayaks"]);
});

test("only a picture inside the upload, of a kind that holds no script, counts as one", () => {
  expect(pictureOf("data:image/png;base64,AAAA")).toEqual({ type: "image/png", base64: "AAAA" });
  for (const url of ["data:image/svg+xml;base64,AAAA", "data:text/html;base64,AAAA", "/shot.png"])
    expect(pictureOf(url)).toBeNull();
});
