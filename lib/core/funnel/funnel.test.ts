import fc from "fast-check";
import { expect, test } from "vitest";
import { LostAt } from "@/lib/core/bundle";
import { adviceOn, FunnelCounter, funnelOver, journeyOf, stepsOf } from ".";

function funnelOf(groups, { showsMemory = true, showsContext = true } = {}) {
  const counter = new FunnelCounter();
  for (const [tasks, lostAt, passed, ability] of groups)
    for (let n = 0; n < tasks; n++) counter.add(ability, passed, lostAt && { lostAt, showsMemory, showsContext });
  return counter.funnel();
}

const RUN = [
  [40, "nowhere", true],
  [10, "answered", false],
  [25, "retrieved", false],
  [5, "retrieved", true],
  [10, "stored", false],
  [10, null, false],
];

test("a stage costs what its lost tasks would have scored, less what they scored anyway", () => {
  // Right on 40 of the 50 that arrived: 30 × 0.8 − 5 = 19 for retrieval, and 10 × 0.8 = 8 for storing.
  const funnel = funnelOf(RUN);
  expect(funnel).toMatchObject({ tasks: 100, told: 90 });
  expect(stepsOf(funnel)).toEqual([
    { stage: "stored", tasks: 80, lost: 10, cost: expect.closeTo(0.08) },
    { stage: "kept", tasks: 80, lost: 0, cost: 0 },
    { stage: "retrieved", tasks: 50, lost: 30, cost: expect.closeTo(0.19) },
    { stage: "answered", tasks: 40, lost: 10, cost: 0.1 },
  ]);
  expect(adviceOn(funnel)).toBe("Retrieval costs most: about 19 points.");
});

test("a loss in an ability that the reasoner fails anyway costs little", () => {
  const { abilities } = funnelOf([
    [95, "nowhere", true, "easy"],
    [100, "stored", false, "easy"],
    [95, "answered", false, "hard"],
    [100, "stored", false, "hard"],
  ]);
  expect(abilities.easy.stages.stored.cost).toBeCloseTo(97.5 / 195);
  expect(abilities.hard.stages.stored.cost).toBeCloseTo(2.5 / 195);
});

test("without snapshots, retrieval is not blamed for what may never have been stored", () => {
  const funnel = funnelOf(RUN.slice(0, 4), { showsMemory: false });
  expect(Object.keys(funnel.stages)).toEqual(["retrieved", "answered"]);
  expect(adviceOn(funnel)).toMatch(/^Memory \(writing or retrieval\) costs most/);
});

test("with no fact that arrived, costs are unknown and not zero", () => {
  const funnel = funnelOf([[9, "stored", false]]);
  expect(funnel.stages.stored.cost).toBeNull();
  expect(adviceOn(funnel)).toMatch(/^Writing to memory loses most/);
  expect(funnelOf([[9, null, false]])).toBeUndefined();
});

test.each([
  [null, ["misread", "forgotten"], "kept"],
  [null, ["misread"], "nowhere"],
  [null, ["misread", "unknown"], undefined],
  ["misread", ["misread"], "answered"],
  ["stale", ["stale", "not-retrieved"], "stored"],
  ["leaked", ["leaked"], undefined],
  ["unknown", ["not-retrieved"], undefined],
])("a task with the cause %s and facts that were %j is lost at %s", (cause, fates, lostAt) => {
  expect(journeyOf({ cause, facts: fates.map((fate) => ({ cause: fate })) })?.lostAt).toBe(lostAt);
});

test("stages only narrow, costs stay within the tasks lost, and tracks pool to their sum", () => {
  const group = fc
    .tuple(fc.integer({ min: 1, max: 20 }), fc.constantFrom(...LostAt.options), fc.boolean(), fc.constantFrom("a", "b"))
    .map(([n, at, passed, ability]) => [n, at, at === "nowhere" || (at !== "answered" && passed), ability]);
  const track = fc.array(group, { minLength: 1 }).map((groups) => ({ funnel: funnelOf(groups) }));
  fc.assert(
    fc.property(track, track, (first, second) => {
      const pooled = funnelOver([first, second]);
      expect(pooled.stages.answered.tasks).toBe(
        first.funnel.stages.answered.tasks + second.funnel.stages.answered.tasks,
      );
      for (const { lost, cost } of stepsOf(pooled)) {
        expect(lost).toBeGreaterThanOrEqual(0);
        expect((cost ?? 0) * pooled.tasks).toBeLessThanOrEqual(lost + 1e-9);
      }
    }),
    { seed: 7 },
  );
});
