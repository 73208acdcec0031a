import fc from "fast-check";
import { expect, test } from "vitest";
import { Key, type KeyRecord } from "@/lib/core/bundle";
import { readKey } from "@/lib/local/pipeline";
import { folderWith } from "@/lib/testing/files";
import { largeKeyFrom } from "./large-key";

const place = { file: null };
const text = fc.string({ unit: "grapheme", maxLength: 20 });

test("a key that is held as lines gives back what one of objects does, however its records are mixed", async () => {
  const drawn = fc.record({ episode: fc.constantFrom("a", "b", "c"), said: text, isTask: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(fc.array(drawn, { maxLength: 40 }), fc.nat(40), async (all, withLines) => {
      const records = all.map(({ episode, said, isTask }, step): KeyRecord => {
        const task = { task: `t${step}`, track: episode, episode, step, gold: said };
        const session = { episode, step, messages: [{ role: "user", content: said }] };
        const line = step < withLines ? { text: JSON.stringify(isTask ? task : session), isRaw: false } : undefined;
        return isTask ? { kind: "task", task, line, place } : { kind: "session", session, line, place };
      });
      const [large, plain] = [await largeKeyFrom(records, { isForGrading: true }), await Key.from(records)];
      for (const { task } of plain.tasks) expect(large.find(task)).toEqual(plain.find(task));
      expect(large.tasks).toEqual(plain.tasks);
      expect([...large.sessions.values()]).toEqual([...plain.sessions.values()]);
      expect(large.sessions.get("d")).toBeUndefined();
      for (const task of large.tasks) expect(large.find(task.task)[0]).toBe(task);
    }),
    { numRuns: 40 },
  );
});

test("a user's lines are read by their schema each time, and one may be larger than all before it", async () => {
  const long = "語".repeat(500_000);
  const folder = folderWith({
    "key.jsonl": `{"task":1,"track":"main","gold":null,"level":NaN,"topic":"x"}\n{"task":2,"track":"main","gold":"${long}"}\n{"task":3,"track":"main"}`,
    "sessions.jsonl": '{"episode":7,"step":"2","time":null}\n',
  });
  const { key } = await readKey({ location: folder }, { isForGrading: true });
  expect(key.find("1")).toEqual([{ task: "1", track: "main", metadata: { topic: "x" } }]);
  expect(key.find("2")[0].gold === long).toBe(true);
  expect(key.find("3")).toEqual([{ task: "3", track: "main" }]);
  expect(key.sessions.get("7")).toEqual([{ episode: "7", step: 2 }]);
});
