import { statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith, jsonLines } from "@/lib/testing/files";
import { withLimit } from "@/lib/testing/limits";
import { openDocument } from "./document";
import { readJson, readRows } from "./json";
import { UploadFile } from "./upload";

function fileWith(content: string | Uint8Array, name = "r.jsonl") {
  const location = join(folderWith({ [name]: content }), name);
  return new UploadFile(name, location, statSync(location).size);
}

async function all(rows: AsyncIterable<{ value: unknown }>) {
  const values = [];
  for await (const { value } of rows) values.push(value);
  return values;
}
const rowsOf = (content: string | Uint8Array) => all(readRows(fileWith(content)));

const records = fc.array(fc.record({ id: fc.integer(), text: fc.string({ unit: "grapheme" }) }), { minLength: 1 });
const layouts = [
  jsonLines,
  (rows: unknown[]) => jsonLines(rows).trimEnd(),
  (rows: unknown[]) => jsonLines(rows).replaceAll("\n", "\r\n \r\n"),
  (rows: unknown[]) => jsonLines(rows).replaceAll("\n", "\r"),
  (rows: unknown[]) => JSON.stringify(rows, null, 2),
  (rows: unknown[]) => rows.map((row) => JSON.stringify(row, null, 2)).join("\n"),
];
const encodings = [
  (text: string) => Buffer.from(text),
  (text: string) => Buffer.from(`\ufeff${text}`),
  (text: string) => Buffer.from(`\ufeff${text}`, "utf16le"),
  (text: string) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
];

test("records read the same in every layout and encoding", async () => {
  await fc.assert(
    fc.asyncProperty(
      records,
      fc.constantFrom(...layouts),
      fc.constantFrom(...encodings),
      async (rows, layOut, encode) => {
        const file = fileWith(encode(layOut(rows)));
        expect(await all(readRows(file))).toEqual(rows);
        expect(file.has("id", "text")).toBe(true);
      },
    ),
  );
});

test("characters and line ends that straddle chunks stay whole, and lines keep their numbers", async () => {
  // Seven bytes to a line, so that some chunk ends at each place within one.
  const lines = 300_000;
  await expect(rowsOf(`${"{}   \r\n".repeat(lines)}oops`)).rejects.toThrow(`line ${lines + 1}:`);
  const rows = [{ text: "€".repeat(200_000) }];
  expect(await rowsOf(jsonLines(rows))).toEqual(rows);
});

test("Python's NaN and Infinity are read, and left alone inside text", async () => {
  const text = '{"a": NaN, "b": [-Infinity, Infinity], "c": "is: NaN, \\" NaN"}';
  expect(await rowsOf(text)).toEqual([{ a: Number.NaN, b: [-Infinity, Infinity], c: 'is: NaN, " NaN' }]);
});

test("a file that is cut short anywhere inside a record says so", async () => {
  const whole = Buffer.from('{"id": 1}\n{"id": 22, "text": "café", "tags": [true, null]}');
  for (let length = 11; length < whole.length; length++)
    await expect(rowsOf(whole.subarray(0, length))).rejects.toThrow("cut short");
});

test("a fault names its line and column", async () => {
  await expect(rowsOf('{"a": 1}\n\n{"a": oops}\n')).rejects.toThrow(/r\.jsonl, line 3: expected JSON.*column 7/);
  await expect(readJson(fileWith('{\n"a": 1\n"b": 2}'))).rejects.toThrow("line 3");
  await expect(rowsOf(Buffer.from('{}\n{"a": "café"}', "latin1"))).rejects.toThrow(/line 2: .*"CSV UTF-8"/);
  await expect(rowsOf("[\n{}\n][\n{}\n]")).rejects.toThrow("line 3: more text follows the end of a JSON value");
  await expect(rowsOf('{\n"a": 1\n}\n{\n"a"')).rejects.toThrow("Check that it is whole");
});

test("in a long line, brackets count as depth only outside text", async () => {
  const long = JSON.stringify({ a: "\\", b: `"${"[".repeat(2 ** 20)}`, c: "{".repeat(200) });
  expect(await rowsOf(long)).toHaveLength(1);
  await expect(rowsOf(`{"a":"\\\\","b":${"[".repeat(2 ** 21)}`)).rejects.toThrow("100 levels of nesting");
});

test("each limit on text is kept", async () => {
  await expect(rowsOf(`{"a":${"[".repeat(101)}${"]".repeat(101)}}`)).rejects.toThrow("100 levels of nesting");
  const long = JSON.stringify({ a: "x".repeat(2 ** 21) });
  withLimit("lineBytes", 2 ** 20);
  await expect(rowsOf(`{}\n${long}`)).rejects.toThrow("line 2: this is past the limit of 1 MB on a line");
  withLimit("documentBytes", 2 ** 20);
  await expect(readJson(fileWith(long))).rejects.toThrow("1 MB on a JSON document");
});

test("a document gives the same fields and items whether it is held or streamed", async () => {
  await fc.assert(
    fc.asyncProperty(records, fc.constantFrom(0, Infinity), async (rows, wholeUpTo) => {
      const nested = await openDocument(fileWith(JSON.stringify({ rows, info: { rows: [1] } })), wholeUpTo);
      expect(await all(nested.items("rows"))).toEqual(rows);
      expect(await nested.field("info")).toEqual({ rows: [1] });
      expect(await nested.field("absent")).toBeUndefined();
      expect(await all(nested.items("info"))).toEqual([]);
      expect(await all((await openDocument(fileWith(JSON.stringify(rows)), wholeUpTo)).items())).toEqual(rows);
    }),
    { numRuns: 30 },
  );
});

test("a streamed document that is cut short or too deep is refused", async () => {
  const streamed = async (text: string) => all((await openDocument(fileWith(text), 0)).items());
  await expect(streamed('[{"a": 1}, {"a"')).rejects.toThrow("Check that it is whole");
  await expect(streamed(`${"[".repeat(200)}${"]".repeat(200)}`)).rejects.toThrow("100 levels of nesting");
});
