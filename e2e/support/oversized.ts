import { gzipSync } from "node:zlib";
import { packTar } from "modern-tar";

const MB = 2 ** 20;

const tarOf = (files) => packTar(files.map(([name, body]) => ({ header: { name, size: body.length }, body })));

/** A gzip may be many members end to end, so a huge one is quick to make. */
const gzipOf = (start, megabytes, filler) =>
  Buffer.concat([gzipSync(start), ...Array(megabytes).fill(gzipSync(Buffer.alloc(MB, filler)))]);

async function nested(depth) {
  return depth ? tarOf([["inner.tar", await nested(depth - 1)]]) : Buffer.from("{}");
}

/** Uploads that are past each limit at its real size, with the words that must name it. */
export const OVERSIZED = {
  "an archive that unpacks to 20 GB": { limit: "8 GB", bytes: () => gzipOf("", 20_480, "\n") },
  "an archive of 250,000 entries": {
    limit: "200,000",
    bytes: () => tarOf(Array.from({ length: 250_000 }, (_, n) => [`${n}.json`, Buffer.of()])),
  },
  "archives 50 deep": { limit: "4", bytes: () => nested(50) },
  "a line of 1 GB": {
    limit: "64 MB",
    bytes: () => gzipOf('{"task": "a", "answer": "b"}\n{"task": "b", "answer": "', 1024, "x"),
  },
  "a manifest of 1 GB": {
    limit: "256 MB",
    bytes: () =>
      tarOf([
        ["manifest.json.gz", gzipOf('{"format": "memboard/1", "notes": "', 1024, "x")],
        ["results.jsonl", Buffer.from('{"task": "a"}\n')],
      ]),
  },
  "JSON ten million levels deep": {
    limit: "100",
    bytes: () => `{"task": "a", "answer": "b"}\n{"task": "b", "answer": ${"[".repeat(1e7)}${"]".repeat(1e7)}}\n`,
  },
};
