import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { builtInBenchmarks } from "@/lib/core/benchmarks";
import { messageText } from "@/lib/core/bundle";
import { linesOf } from "../agent/memory";
import { claimsIn } from "../agent/reading";
import { kinds } from "../wording";
import { storiesOf } from ".";

const forStories = (check) =>
  fc.assert(
    fc.property(fc.nat(), fc.nat(5000), (seed, persona) => {
      for (const story of storiesOf(seed, persona)) check(story);
    }),
    { numRuns: 40 },
  );

describe("the simulated world", () => {
  test("every fact of the key was said in the step that it names, before the question", () => {
    forStories(({ steps, tasks }) => {
      for (const task of tasks) {
        expect(Boolean(task.facts?.length)).toBe(!task.unanswerable);
        for (const { text, step } of task.facts ?? []) {
          expect(step).toBeLessThanOrEqual(task.step);
          expect(steps[step - 1].messages.map(messageText).join("\n")).toContain(text);
        }
      }
    });
  });

  test("whatever is told can be read from its session, as a firm claim about the right subject", () => {
    forStories(({ steps, told }) => {
      for (const { relation, subject, text, step } of told) {
        const claims = linesOf(steps[step - 1]).flatMap((line) => claimsIn(line.text));
        expect(claims).toContainEqual({ relation, subject, value: text, firm: true });
      }
    });
  });

  test("nothing was said about the subject of an unanswerable question", () => {
    let seen = 0;
    forStories((story) => {
      for (const { question, step } of story.tasks.filter((task) => task.unanswerable)) {
        const subject = question.match(/friend (\w+)/)?.[1] ?? story.user;
        const relation = /dog/.test(question) ? "pet" : /city/.test(question) ? "friend-home" : "friend-job";
        const claims = story.steps
          .slice(0, step)
          .flatMap(linesOf)
          .flatMap(({ text }) => claimsIn(text));
        expect(claims.filter((claim) => claim.subject === subject && claim.relation === relation)).toEqual([]);
        seen++;
      }
    });
    expect(seen).toBeGreaterThan(100);
  });

  test("a life lasts 24 to 36 months, its speakers take turns, and its thoughts stay unspoken", () => {
    for (let persona = 0; persona < 30; persona++) {
      const [{ steps }] = storiesOf(1, persona);
      expect(steps.length).toBeGreaterThanOrEqual(24);
      expect(steps.length).toBeLessThanOrEqual(36);
      for (const { messages, world } of steps) {
        expect(messages.map(({ role }) => role).join(" ")).toMatch(/^user assistant( user assistant)+$/);
        expect(Object.keys(world).sort()).toEqual(["emotion", "environment", "thought"]);
        expect(messages.map(messageText).join("\n")).not.toContain(world.thought);
      }
    }
  });

  test("the tasks use exactly the tracks, abilities and slices of the definition, at LifeSide's rate", () => {
    const sandbox = builtInBenchmarks.find(({ id }) => id === "sandbox");
    const tasks = Array.from({ length: 90 }, (_, persona) => storiesOf(1, persona))
      .flat()
      .flatMap((story) => story.tasks);
    const used = (pick) => new Set(tasks.flatMap((task) => pick(task) ?? []));
    expect(used((task) => task.track)).toEqual(new Set(sandbox.tracks.map(({ id }) => id)));
    expect(used((task) => task.ability)).toEqual(new Set(sandbox.abilities.map(({ id }) => id)));
    for (const { id, values } of sandbox.slices) expect(used((task) => task.slices[id])).toEqual(new Set(values));
    expect(Math.abs((tasks.length / 90) * 2000 - 111_000)).toBeLessThan(2000);
  });

  test("no word is of two kinds", () => {
    const words = Object.values(kinds).flat();
    expect(new Set(words).size).toBe(words.length);
  });
});
