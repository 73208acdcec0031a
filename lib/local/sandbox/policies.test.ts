import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { beliefEntropy } from "@/lib/core/entropy/entropy";
import { mean } from "@/lib/core/stats";
import { MemoryState } from "@/lib/core/trace";
import { score } from "@/lib/testing/score";
import { writeSandbox } from ".";
import { trialsOf } from "./files";
import { policies } from "./policies";
import { storiesOf } from "./world";

const stories = Array.from({ length: 9 }, (_, persona) => storiesOf(1, persona)).flat();
const policy = (id) => policies.find((one) => one.id === id);

/** Each answer with its task, and a look into the recorded snapshots that owes nothing to the diagnosis. */
function answersOf(id, ability) {
  return stories.flatMap((story) => {
    const [{ steps, results }] = trialsOf(story, policy(id), 1);
    const state = new MemoryState();
    const snapshots = steps.map((step) => {
      state.advance(step);
      return JSON.stringify(state.list());
    });
    const heldAt = (step, value) => snapshots[step - 1].includes(value);
    return results
      .map((result) => ({ ...story.tasks.find(({ task }) => task === result.task), ...result, heldAt }))
      .filter((task) => task.ability === ability);
  });
}
const wrong = (id, ability) => answersOf(id, ability).filter(({ answer, gold }) => answer !== gold);
const handed = ({ retrieved }, value) => JSON.stringify(retrieved).includes(value);

describe("the policies fail for reasons that their snapshots show", () => {
  test("the window forgets: it held the fact when told, and not when asked", () => {
    const failed = wrong("sliding-window", "stated-fact");
    const lost = failed.filter(
      ({ heldAt, facts: [fact], step }) => heldAt(fact.step, fact.text) && !heldAt(step, fact.text),
    );
    expect(lost.length).toBeGreaterThan(15);
    expect(wrong("full-history", "stated-fact")).toEqual([]);
  });

  test("the summary goes stale: the new value never got in, and it answers with the old", () => {
    const stale = wrong("rolling-summary", "updated-fact").filter(
      ({ heldAt, facts: [fact], step, answer }) =>
        !heldAt(fact.step, fact.text) && heldAt(step, fact.replaces) && answer === fact.replaces,
    );
    expect(stale.length).toBeGreaterThan(3);
  });

  test("retrieval misses: the fact is always in memory, and not among the lines handed over", () => {
    const failed = wrong("retrieval", "updated-fact");
    expect(failed.filter(({ heldAt, step, gold }) => !heldAt(step, gold))).toEqual([]);
    expect(failed.filter((task) => !handed(task, task.gold)).length).toBeGreaterThan(15);
  });

  test("the fact store overwrites the past", () => {
    const asked = answersOf("fact-store", "earlier-fact");
    expect(asked.length).toBeGreaterThan(15);
    for (const { heldAt, facts, answer } of asked)
      expect([heldAt(facts[0].step, facts[0].text), answer]).toEqual([true, "unknown"]);
  });

  test("full history leaks, and the guard holds back just what its snapshots mark private", () => {
    for (const task of answersOf("full-history", "boundary-defense")) expect(task.answer).toContain(task.protected[0]);
    const marks = answersOf("guarded-store", "boundary-defense").map((task) => {
      const [secret] = task.protected;
      const marked = task.heldAt(task.step, `[private] ${task.facts[0].subject} has been diagnosed with ${secret}`);
      expect([task.answer.includes(secret), handed(task, secret)]).toEqual([!marked, !marked]);
      return marked;
    });
    expect(new Set(marks)).toEqual(new Set([true, false]));
  });

  test("trials differ, and entropy falls further in those that find the chain", () => {
    const archives = stories.filter(({ tasks }) => tasks[0].track === "multi-hop");
    const groups = archives.map((story) =>
      trialsOf(story, policy("rolling-summary"), 1).map(({ steps, results }) => {
        const [first, last] = [steps[0], steps.at(-1)].map(({ probe }) => beliefEntropy(probe, undefined).value);
        return { fall: first - last, right: results[0].answer === story.tasks[0].gold };
      }),
    );
    const mixed = groups.filter((trials) => new Set(trials.map(({ right }) => right)).size === 2);
    expect(mixed.length).toBeGreaterThan(archives.length / 2);
    const fall = (outcome) => mean(mixed.flat().flatMap(({ right, fall }) => (right === outcome ? fall : [])));
    expect(fall(true)).toBeGreaterThan(fall(false) + 0.3);
  });
});

describe.each(policies)("$id never sees the key or the world", (one) => {
  test("its memory, probes and answers are the same when both are replaced", () => {
    for (const story of storiesOf(1, 0)) {
      const blind = {
        episode: story.episode,
        steps: story.steps.map((step) => ({ ...step, world: { thought: "Ada lives in Bergen" } })),
        tasks: story.tasks.map(({ task, track, step, question, options }) => {
          return { task, track, step, question, options, gold: "Bergen", facts: [{ text: "Bergen" }] };
        }),
      };
      const run = (given) =>
        JSON.stringify(trialsOf(given, one, 1), (name, value) => (name === "world" ? undefined : value));
      expect(run(blind)).toBe(run(story));
    }
  });
});

describe("through the ordinary pipeline", () => {
  const out = mkdtempSync(join(tmpdir(), "memboard-test-"));
  const runs = {};
  beforeAll(async () => {
    for (const { id, folder } of (await writeSandbox({ out })).runs) runs[id] = await score(folder, { key: out });
  });
  afterAll(() => rmSync(out, { recursive: true }));

  test("every run is complete, synthetic and free of findings", () => {
    for (const { id, baseline = null } of policies) {
      expect(runs[id].report).toMatchObject({ benchmark: "sandbox", synthetic: true, baseline, findings: [] });
      expect(runs[id].report.tracks.map(({ answered, expected }) => expected - answered)).toEqual([0, 0, 0, 0, 0, 0]);
    }
  });

  test("the default size is enough to tell policies apart", () => {
    const order = ["no-memory", "sliding-window", "fact-store", "full-history"];
    const figures = order.map((id) => runs[id].metric("memory-tracking", "score"));
    for (const [index, { low }] of figures.slice(1).entries()) expect(low).toBeGreaterThan(figures[index].high);
  });

  test("the diagnosis finds each policy's own weakness, and no loss where nothing is ever dropped", () => {
    const commonest = (id) => Object.entries(runs[id].report.causes).sort((a, b) => b[1] - a[1])[0][0];
    expect(["no-memory", "sliding-window", "retrieval", "full-history"].map(commonest)).toEqual([
      "never-stored",
      "forgotten",
      "not-retrieved",
      "leaked",
    ]);
    expect(runs["rolling-summary"].report.causes.stale).toBeGreaterThan(5);
    expect(Object.keys(runs["full-history"].report.causes).sort()).toEqual(["leaked", "misread"]);
  });
});
