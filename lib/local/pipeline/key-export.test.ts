import { describe, expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { describeShared, shared } from "@/lib/testing/shared";
import { exportKey } from "./key-export";
import { readKey } from "./read-key";

async function exported(tasks, sessions = []) {
  const { key } = await readKey({ location: folderWith({ "key.jsonl": tasks, "sessions.jsonl": sessions }) });
  const files = exportKey(key).map(({ name, lines }) => [name, [...lines]]);
  const [, steps, questions] = files.map(([name, lines]) =>
    name.endsWith(".jsonl") ? lines.map((line) => JSON.parse(line)) : [],
  );
  return { all: JSON.stringify(files), steps, questions };
}

describe("exportKey", () => {
  test("lets through what a system may see, and nothing else", async () => {
    const open = { task: "t", track: "qa", episode: "e", step: 2, question: "Where?", options: ["Here", "There"] };
    const hidden = { gold: "SECRET", facts: [{ text: "SECRET" }], evidence: ["SECRET"], protected: ["SECRET"] };
    const telling = {
      required: ["SECRET"],
      ability: "SECRET",
      slices: { a: "SECRET" },
      grader: "SECRET",
      extra: "SECRET",
    };
    const session = (step) => ({ episode: "e", step, time: "2025-01-01", messages: [{ role: "user", content: "Hi" }] });
    const { all, steps, questions } = await exported(
      [
        { ...open, ...hidden, ...telling },
        { task: "gone", track: "qa", excluded: "SECRET" },
      ],
      [{ ...session(2), world: { thought: "SECRET" }, memory: "SECRET", has_answer: "SECRET" }, session(1)],
    );
    expect(questions).toEqual([open]);
    expect(steps).toEqual([session(1), session(2)]);
    expect(all).not.toContain("SECRET");
  });

  test("keeps a turn's id, unless it marks the evidence", async () => {
    const messages = ["D1:3", "answer_9f_1"].map((id) => ({ role: "user", id }));
    const { steps } = await exported([{ task: "t", track: "qa" }], [{ episode: "e", step: 1, messages }]);
    expect(steps[0].messages).toEqual([{ role: "user", id: "D1:3" }, { role: "user" }]);
  });

  test("names no track where one holds only unanswerable questions, unless an id needs it", async () => {
    const { questions } = await exported([
      { task: "a", track: "qa" },
      { task: "b", track: "adversarial", unanswerable: true },
      { task: "c", track: "qa" },
      { task: "c", track: "long" },
    ]);
    expect(questions).toEqual([{ task: "a" }, { task: "b" }, { task: "c", track: "qa" }, { task: "c", track: "long" }]);
  });
});

describeShared("exportKey on LoCoMo's own file", () => {
  test("gives every question its canonical id, and no sign of which are adversarial", async () => {
    const { key } = await readKey({ location: shared("corpus/keys/locomo") });
    const [, sessions, questions] = exportKey(key).map(({ lines }) => [...lines]);
    const asked = questions.map((line) => JSON.parse(line));
    expect(sessions.length).toBe([...key.sessions.values()].flat().length);
    expect(asked).toHaveLength(1986);
    expect(asked[0].task).toBe("conv-26#0");
    expect(new Set(asked.flatMap(Object.keys))).toEqual(new Set(["task", "episode", "question"]));
  });
});
