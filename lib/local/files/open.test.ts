import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "@/lib/core/bundle";
import { tarOf, zipOf } from "@/lib/testing/archives";
import { folderWith } from "@/lib/testing/files";
import { withLimit } from "@/lib/testing/limits";
import { withUpload } from "./open";

const contentsAt = (location: string, scratch?: string) =>
  withUpload({ location, scratch }, async ({ files }) =>
    files.map((file) => [file.path, readFileSync(file.location, "utf8")]),
  );
const contents = (name: string, bytes: Uint8Array | string, scratch?: string) =>
  contentsAt(join(folderWith({ [name]: bytes }), name), scratch);

const members = {
  "run/10.json": "ten",
  "run/2.json": "two",
  "__MACOSX/run/._2.json": "x",
  "run/.DS_Store": "x",
  "run/empty": "",
};
const kept = [
  ["run/2.json", "two"],
  ["run/10.json", "ten"],
];

test("a folder, a zip, a tar and a tar.gz give the same files, whatever they are called", async () => {
  const tar = await tarOf(members);
  expect(await contentsAt(folderWith(members))).toEqual(kept);
  for (const bytes of [zipOf(members), tar, gzipSync(tar)]) expect(await contents("upload", bytes)).toEqual(kept);
});

test("a gzip is its one file, and an archive inside another is a folder", async () => {
  expect(await contents("r.jsonl.gz", gzipSync("one"))).toEqual([["r.jsonl", "one"]]);
  const nested = await tarOf({ "./logs/a.eval": zipOf({ "b.json.gz": gzipSync("one") }) });
  expect(await contents("u.tar", nested)).toEqual([["logs/a.eval/b.json", "one"]]);
});

test("a zip from Windows may part its paths with backslashes", async () => {
  expect(await contents("u.zip", zipOf({ "run\\a.json": "one" }))).toEqual([["run/a.json", "one"]]);
});

test("links are not followed, and a path that leaves the archive is only a label", async () => {
  const outside = folderWith({ "private.txt": "private" });
  const scratch = folderWith();
  const linkname = join(outside, "private.txt");
  const tar = await tarOf({ soft: { type: "symlink", linkname }, hard: { type: "link", linkname }, "../up.txt": "up" });
  expect(await contents("u.tar", tar, scratch)).toEqual([["../up.txt", "up"]]);
  await expect(contents("u.zip", zipOf({ "../up.txt": "up" }), scratch)).rejects.toThrow(/relative path/);
  expect(readdirSync(scratch)).toEqual([]);

  const folder = folderWith({ "a.txt": "a" });
  symlinkSync(linkname, join(folder, "b.txt"));
  expect(await contentsAt(folder)).toEqual([["a.txt", "a"]]);
});

const text = Array.from({ length: 300 }, (_, index) => `line ${index ** 3}`).join("\n");

test("an archive that is cut short anywhere is refused", async () => {
  const tar = await tarOf({ "a.txt": text });
  const archives = {
    "u.zip": zipOf({ "a.txt": text }),
    "u.tgz": gzipSync(tar),
    "a.gz": gzipSync(text),
    "u.tar": tar.subarray(0, 512 + text.length),
  };
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.entries(archives)),
      fc.integer({ min: 15, max: 99 }),
      async ([name, bytes], share) => {
        await expect(contents(name, bytes.subarray(0, (bytes.length * share) / 100))).rejects.toThrow(
          /damaged or cut short/,
        );
      },
    ),
    { numRuns: 60 },
  );
});

test("a zip with a changed byte is refused, or gives the content that was packed", async () => {
  const stored = zipOf({ "a.txt": { method: 0, bytes: Buffer.from(text), text } });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(stored, zipOf({ "a.txt": text })), fc.nat(), async (zip, at) => {
      const damaged = Buffer.from(zip);
      damaged[40 + (at % (zip.length - 40))] ^= 1;
      const outcome = await contents("u.zip", damaged).catch((error) => error);
      if (!(outcome instanceof InputError)) expect(outcome[0][1]).toBe(text);
    }),
    { numRuns: 80 },
  );
});

test("an archive of a kind that cannot be unpacked says so", async () => {
  const sevenZip = Buffer.concat([Buffer.from("377abcaf271c", "hex"), Buffer.alloc(40)]);
  await expect(contents("u.7z", sevenZip)).rejects.toThrow(/7z.*zip or tar\.gz/);
});

test("nothing at all is refused", async () => {
  await expect(contents("r.json", "")).rejects.toThrow("r.json: this is empty.");
  await expect(contentsAt(join(folderWith(), "absent"))).rejects.toThrow("no such file");
});

test("each limit on archives is kept", async () => {
  const wrapped = (times: number): Buffer => (times ? zipOf({ inner: wrapped(times - 1) }) : Buffer.from("x"));
  expect(await contents("u.zip", wrapped(4))).toHaveLength(1);
  await expect(contents("u.zip", wrapped(5))).rejects.toThrow("past the limit of 4 archives");
  withLimit("entries", 2);
  await expect(contents("u.zip", zipOf({ a: "a", b: "b", c: "c" }))).rejects.toThrow("past the limit of 2 files");
  withLimit("unpackedBytes", 2 ** 20);
  await expect(contents("u.gz", gzipSync("0".repeat(2 ** 21)))).rejects.toThrow("past the limit of 1 MB once unpacked");
});

test("a zip with too many entries is refused before any is unpacked, and unpacking asks for room", async () => {
  const location = join(folderWith({ "u.zip": zipOf({ a: "a", b: "b", c: "c" }) }), "u.zip");
  const requireSpace = () => Promise.reject(new InputError({ file: null }, "There is no room.", "Free some."));
  await expect(withUpload({ location, requireSpace }, async () => {})).rejects.toThrow("no room");
  withLimit("entries", 2);
  await expect(withUpload({ location, requireSpace }, async () => {})).rejects.toThrow("past the limit of 2 files");
});
