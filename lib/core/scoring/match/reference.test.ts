import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import type { Task } from "@/lib/core/bundle";
import { readKey } from "@/lib/local/pipeline";
import { describeShared, shared } from "@/lib/testing/shared";
import { matchAnswer, passesWith } from ".";

const KEY = shared("corpus/keys/locomo/locomo10.json");
/** No answer of these conversations was read while the rules were written or the weights fitted. */
const HELD_BACK = ["conv-41", "conv-43"];

const shareOf = <Row>(rows: Row[], holds: (row: Row) => boolean) => rows.filter(holds).length / rows.length;

describeShared("match on real LoCoMo answers", () => {
  let tasks: Map<string, Task>;
  beforeAll(async () => {
    const { key } = await readKey({ location: KEY });
    tasks = new Map(key.tasks.filter(({ track }) => track === "qa").map((task) => [task.task, task]));
  });

  test.each([
    { name: "held-back", episodes: HELD_BACK, rows: 265, agrees: 0.91 },
    { name: "all", episodes: [], rows: 630, agrees: 0.93 },
  ])("it agrees with the model-labelled answers of $name conversations", ({ episodes, rows, agrees }) => {
    const lines = readFileSync(shared("corpus/labels/answers.jsonl"), "utf8").trim().split("\n");
    const graded = lines.flatMap((line) => {
      const { task: id, answer, verdict, label } = JSON.parse(line);
      const task = tasks.get(id);
      const match = task && (!episodes.length || episodes.includes(task.episode ?? "")) && matchAnswer(task, answer);
      return match ? { ...match, label, passes: passesWith(match, Boolean(verdict)), isRight: label === "right" } : [];
    });
    const labelled = (label: string) => graded.filter((row) => row.label === label);
    const notRight = graded.filter(({ isRight }) => !isRight);
    expect(graded).toHaveLength(rows);
    expect(shareOf(graded, ({ right, isRight }) => right === isRight)).toBeGreaterThanOrEqual(agrees);
    expect(shareOf(graded, ({ passes, isRight }) => passes === isRight)).toBeGreaterThanOrEqual(agrees);
    expect(shareOf(notRight, ({ right }) => right)).toBeLessThanOrEqual(0.1);
    expect(shareOf(labelled("wrong-date"), ({ right }) => right)).toBeLessThanOrEqual(0.05);
    for (const label of ["refused", "wrong-date", "incomplete"])
      expect(
        shareOf(labelled(label), ({ miss }) => miss === label),
        label,
      ).toBeGreaterThanOrEqual(0.75);
  });

  test("neither the evidence session pasted whole nor a list of ten golds is accepted", () => {
    const samples: { sample_id: string; conversation: Record<string, { speaker: string; text: string }[]> }[] =
      JSON.parse(readFileSync(KEY, "utf8"));
    const asked = [...tasks.values()].filter(({ episode = "" }) => HELD_BACK.includes(episode));
    const pasted = ({ episode, evidence }: Task) => {
      const { conversation } = samples.find(({ sample_id }) => sample_id === episode) ?? {};
      const turns = conversation?.[`session_${evidence?.[0]?.match(/\d+/)}`] ?? [];
      return turns.map(({ speaker, text }) => `${speaker}: ${text}`).join("\n");
    };
    const guessed = (task: Task) => {
      const first = Math.max(0, asked.indexOf(task) - 5);
      return asked
        .slice(first, first + 10)
        .map(({ gold }) => gold)
        .join(", ");
    };
    expect(shareOf(asked, (task) => pasted(task).length > 1000)).toBeGreaterThan(0.95);
    for (const answerTo of [pasted, guessed])
      expect(shareOf(asked, (task) => Boolean(matchAnswer(task, answerTo(task))?.right))).toBeLessThanOrEqual(0.05);
  });
});
