import { spawnSync } from "node:child_process";
import { setFlagsFromString } from "node:v8";
import { expect, onTestFinished, test, vi } from "vitest";
import { environment } from "@/lib/site/store/environment";
import { tuneEngine } from "./engine";

vi.mock("node:v8");

test("a mistyped number of threads is refused, by a command and by a site", () => {
  vi.stubEnv("MEMBOARD_THREADS", "two");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(tuneEngine).toThrow('"MEMBOARD_THREADS" is "two"');
  expect(environment).toThrow('"MEMBOARD_THREADS" is "two"');
});

const PATTERNS_AROUND_FLAGS = `
  const patterns = Array.from({ length: 3000 }, (_, n) => new RegExp("(a|b" + n + ")+?[c-e]*(x|y)z", n % 2 ? "g" : ""));
  for (const pattern of patterns) pattern.test("ab");
  for (const flag of process.argv.slice(1)) require("node:v8").setFlagsFromString(flag);
  const kept = [];
  for (let n = 0; n < 6000; n++) {
    const text = "abacd".repeat(30) + n + (n % 7 ? "" : "€") + "axz";
    const pattern = patterns[n % patterns.length];
    kept.push(pattern.test(text), text.replace(pattern, "q"), text.match(pattern), text.split(pattern), Array(200).fill(n));
  }`;

test("patterns that were used before V8 was tuned do not crash the process afterwards", () => {
  vi.stubEnv("MEMBOARD_THREADS", "1");
  onTestFinished(() => void vi.unstubAllEnvs());
  tuneEngine();
  const flags = vi.mocked(setFlagsFromString).mock.calls.flat();
  expect(flags).not.toEqual([]);
  const { status, signal } = spawnSync(process.execPath, ["-e", PATTERNS_AROUND_FLAGS, "--", ...flags]);
  expect({ status, signal }).toEqual({ status: 0, signal: null });
});
