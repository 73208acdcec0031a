import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { shareJobsWith } from "@/lib/local/pipeline/job-queue";
import { Threads } from "@/lib/local/pipeline/threads";
import { folderWith } from "@/lib/testing/files";
import { writeSandbox } from ".";

async function written(options) {
  const out = folderWith();
  await writeSandbox({ out, personas: 2, ...options });
  const names = readdirSync(out, { recursive: true }).filter((name) => name.includes("."));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(out, name), "utf8")]));
}

describe("writeSandbox", () => {
  test("the same seed gives the same bytes, and another gives other lives", async () => {
    const first = await written({ seed: 7 });
    expect(Object.keys(first)).toHaveLength(4 + 7 * 3);
    expect(await written({ seed: 7 })).toEqual(first);
    expect((await written({ seed: 8 }))["sessions.jsonl"]).not.toBe(first["sessions.jsonl"]);
  });

  test("one policy, or fewer personas, is a part of the whole", async () => {
    const whole = await written({});
    const part = await written({ personas: 1, policy: "rolling-summary" });
    expect(Object.keys(part)).toHaveLength(4 + 3);
    for (const [name, text] of Object.entries(part)) expect(whole[name].startsWith(text), name).toBe(true);
  });

  test.each([{}, { sweep: true }])("threads change no byte (%o)", async (options) => {
    const alone = await written({ personas: 6, ...options });
    const pool = new Threads(1, join(import.meta.dirname, "../../../dist/thread.mjs"));
    onTestFinished(() => {
      shareJobsWith(undefined);
      return pool.stop();
    });
    await pool.start();
    shareJobsWith(pool);
    const offer = vi.spyOn(pool, "offer");
    expect(await written({ personas: 6, ...options })).toEqual(alone);
    // The first persona went to the thread, and was not simulated again here after a fault.
    expect(offer.mock.settledResults[0].value.outcomes).toHaveLength(1);
  });

  test("a sandbox of the usual size starts no thread, which would only slow it", async () => {
    const pool = new Threads(1, "unused");
    const start = vi.spyOn(pool, "start").mockResolvedValue();
    onTestFinished(() => shareJobsWith(undefined));
    shareJobsWith(pool);
    await written({ personas: undefined });
    expect(start).not.toHaveBeenCalled();
  });

  test("the sweep has a run for each budget and seed, and the seed changes what is remembered", async () => {
    const files = await written({ personas: 1, sweep: true });
    expect(Object.keys(files)).toHaveLength(4 + 6 * 3);
    expect(JSON.parse(files["runs/budget-60-seed-2/manifest.json"]).parameters).toEqual({ budget: "60", seed: "2" });
    expect(files["runs/budget-60-seed-1/steps.jsonl"]).not.toBe(files["runs/budget-60-seed-2/steps.jsonl"]);
  });

  test("the sessions and questions carry only what a system may see", async () => {
    const files = await written({ policy: "no-memory" });
    const fields = (name) =>
      new Set(
        files[name]
          .trim()
          .split("\n")
          .flatMap((line) => Object.keys(JSON.parse(line))),
      );
    expect(fields("sessions.jsonl")).toEqual(new Set(["episode", "step", "time", "messages"]));
    expect(fields("questions.jsonl")).toEqual(new Set(["task", "track", "episode", "step", "question", "options"]));
  });

  test("it refuses a folder in use, a file and an unknown policy, and writes nothing", async () => {
    const out = folderWith({ "README.md": "mine" });
    await expect(writeSandbox({ out })).rejects.toThrow("this folder is not empty. Name a new or empty folder.");
    await expect(writeSandbox({ out: join(out, "README.md") })).rejects.toThrow("no folder can be made here");
    await expect(writeSandbox({ out: join(out, "new"), policy: "rag" })).rejects.toThrow("Choose one of no-memory,");
    expect(readdirSync(out)).toEqual(["README.md"]);
    expect(readFileSync(join(out, "README.md"), "utf8")).toBe("mine");
  });
});
