import { readFileSync } from "node:fs";
import { resolve } from "node:path";

/** A page's fenced blocks: those that carry a file name after their language, and the `memboard` commands in its shell blocks. */
export function examplesOf(page: string) {
  const text = readFileSync(resolve(import.meta.dirname, "../..", page), "utf8");
  const blocks = [...text.matchAll(/^```(\w+) ?(\S*)\n(.*?)^```/gms)];
  const linesIn = (wanted: string) =>
    blocks.filter(([, language]) => language === wanted).flatMap(([, , , body]) => body.trimEnd().split("\n"));
  return {
    files: Object.fromEntries(blocks.filter(([, , name]) => name).map(([, , name, body]) => [name, body])),
    output: linesIn("text"),
    commands: linesIn("sh")
      .filter((line) => line.startsWith("memboard "))
      .map((line) => Array.from(line.matchAll(/"([^"]*)"|(\S+)/g), ([, quoted, word]) => quoted ?? word).slice(1)),
  };
}
