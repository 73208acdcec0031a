import { expect, test } from "@playwright/test";
import { quizKey } from "../lib/testing/quiz";
import { examplesOf } from "./support/docs";
import { Site } from "./support/site";

const site = new Site();
test.afterAll(() => site.remove());

const right = quizKey().map(({ task, gold }, n) => ({ task, answer: n < 7 ? gold : "no idea" }));
const claims = [{ track: "main", metric: "score", value: 0.9 }];

for (const [fault, results, manifest, code, said] of [
  ["nothing", right, {}, 0, /0\.7000|70\.0/],
  ["an inflated claim", right, { claims }, 1, /claim-mismatch/],
  ["a dropped task, which only costs the rank", right.slice(0, 9), {}, 0, /missing-tasks/],
  ["a duplicate id", [...right, right[0]], {}, 1, /duplicate-task/],
  ["an unknown id", [...right, { task: "q99", answer: "word99" }], {}, 1, /unknown-task/],
  ["a broken line", "{]\n", {}, 2, /results\.jsonl.*1/],
] as const) {
  test(`score exits with ${code} on ${fault}`, async () => {
    const key = site.write("key", { "key.jsonl": quizKey() });
    const run = site.write(fault, { "manifest.json": { format: "memboard/1", ...manifest }, "results.jsonl": results });
    const output = await site.cli("score", run, "--key", key);
    expect([output.code, output.stdout + output.stderr]).toEqual([code, expect.stringMatching(said)]);
  });
}

test("the offline commands of the README, the first walk and the sandbox's page work as written", async () => {
  const lines = ["README.md", "docs/walk.md", "docs/sandbox.md"].flatMap((page) =>
    examplesOf(page).commands.map((words) => words.join(" ")),
  );
  // `view` serves until it is stopped, and has a test of its own.
  const commands = [...new Set(lines)].filter((line) => !line.startsWith("view "));
  expect(commands).toHaveLength(7);
  let printed = "";
  for (const line of commands) {
    const output = await site.cli(...line.split(" "));
    expect(output, line).toMatchObject({ code: 0 });
    printed += output.stdout;
  }
  const quoted = examplesOf("docs/walk.md").output;
  expect(quoted).toHaveLength(4);
  for (const line of quoted) expect(printed).toContain(line);
});
