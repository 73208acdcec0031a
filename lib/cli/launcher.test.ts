import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";

const LOADER = pathToFileURL(resolve("scripts/kept-code.mjs"));

/** A script, with a way to run it in a new process and to find the code that is kept for it. */
function scriptSaying(word: string) {
  const folder = folderWith({ "a.cjs": `module.exports = () => "${word}";` });
  const file = join(folder, "a.cjs");
  const program = `import { loadWithKeptCode } from "${LOADER}";
    process.stdout.write(loadWithKeptCode(process.argv[1])());`;
  return {
    file,
    run: () => execFileSync(process.execPath, ["--input-type=module", "-e", program, file], { encoding: "utf8" }),
    kept: () => readdirSync(folder).flatMap((name) => (name.endsWith(".code") ? join(folder, name) : [])),
  };
}

test("compiled code is kept once, and made again if it is cut short", () => {
  const { run, kept } = scriptSaying("café");
  expect(run()).toBe("café");
  const [code] = kept();
  const { ino, size } = statSync(code);
  expect([run(), kept(), statSync(code).ino]).toEqual(["café", [code], ino]);
  for (const length of [size >> 1, 0]) {
    truncateSync(code, length);
    expect([run(), statSync(code).size]).toEqual(["café", size]);
  }
});

test("a new build of the same length does not run the code of the old one", () => {
  const { file, run } = scriptSaying("old");
  expect(run()).toBe("old");
  writeFileSync(file, readFileSync(file, "utf8").replace("old", "new"));
  expect(run()).toBe("new");
});

test("the large packages that the scoring script loads on use are built beside it", () => {
  const script = resolve("dist/scoring.cjs");
  const loaded = readFileSync(script, "utf8").match(/(?<=require\(\s*")\.\/\w+\.cjs/g);
  const exported = [...new Set(loaded)].flatMap((file) => Object.keys(createRequire(script)(file)));
  expect(exported.filter((name) => ["Agent", "countTokens"].includes(name)).sort()).toEqual([
    "Agent",
    "countTokens",
    "countTokens",
  ]);
});
