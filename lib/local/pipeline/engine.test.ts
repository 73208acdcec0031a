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
