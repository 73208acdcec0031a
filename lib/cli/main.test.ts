import { expect, onTestFinished, test, vi } from "vitest";
import { main } from "./main";

test("a mistyped flag is refused before the site is built", async () => {
  const { argv } = process;
  const written = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  vi.spyOn(console, "error").mockReturnValue();
  onTestFinished(() => {
    Object.assign(process, { argv, exitCode: undefined });
    vi.restoreAllMocks();
  });
  const prepare = vi.fn(() => {
    throw new Error("Stop before a server starts.");
  });
  const buildsFor = async (...words: string[]) => {
    process.argv = ["node", "memboard", ...words];
    await main(prepare);
    return prepare.mock.calls;
  };
  expect(await buildsFor("serve", "--prot", "3000")).toEqual([]);
  expect(written.mock.calls.join()).toContain("unknown option '--prot'");
  expect(await buildsFor("serve", "--port", "3000")).toEqual([["site"]]);
});
