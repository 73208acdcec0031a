import fc from "fast-check";
import { expect, test } from "vitest";
import { analyseEntropy, probedTrack, signalsOf, trialGroups } from ".";
import { failureAuroc } from "./outcomes";

const own = (value) => ({ value, upper: null, coverage: null, recomputed: false });
const curve = (episode, values, trial = 0) => ({
  episode,
  trial,
  steps: values.map((value, at) => ({
    step: at + 1,
    added: 1,
    updated: 0,
    deleted: 0,
    entropy: typeof value === "number" ? own(value) : (value ?? undefined),
  })),
});
const task = (id, on, score, step?) => ({ task: id, cluster: on.episode, failed: score < 0.5, score, curve: on, step });
const analyse = (tasks) => analyseEntropy(probedTrack(tasks), [0, 1]);
const near = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));

test("curves of different lengths are stretched to one, with a band over episodes", () => {
  const { curves } = analyse([
    task("a", curve("a", [1, 0.5, 0]), 1),
    task("b", curve("b", [0.8, 0.4]), 1),
    task("c", curve("c", [0.5, 1.5]), 0),
  ]);
  expect([0, 5, 10, 20].map((at) => curves.passed[at].value)).toEqual(near([0.9, 0.725, 0.55, 0.2]));
  // At the start the two are 1 and 0.8, so SE = 0.1, and t on one degree of freedom is 12.7062.
  expect(curves.passed[0]).toMatchObject({ low: 0, high: expect.closeTo(0.9 + 1.27062, 4), n: 2 });
  expect(curves.failed[10]).toMatchObject({ share: 0.5, value: 1, low: null, high: null });
});

test("a task sees its curve only up to its question", () => {
  const shared = curve("e", [1, 0.4, 2]);
  const analysis = analyse([task("early", shared, 1, 2), task("late", shared, 0), task("before", shared, 0, 0)]);
  expect(analysis).toMatchObject({ passed: 1, failed: 1, auroc: { value: 1, low: null } });
  expect(analysis.curves.passed.at(-1).value).toBe(0.4);
  expect(analysis.rises).toMatchObject([{ step: 3, from: 0.4, to: 2, tasks: 1, failed: 1 }]);
  expect(analyse([task("early", shared, 1, 2)]).rises).toEqual([]);
});

test("r is over episodes, however many tasks share each curve, and is negative where falling entropy goes with success", () => {
  // Changes −2, −1, 0, 1 against 1, 0.5, 0.5, 0 passed: r = −1.5 / √(5 · 0.5).
  const tasks = (copies) =>
    [
      [0, 1, 1],
      [1, 1, 0],
      [2, 1, 0],
      [3, 0, 0],
    ].flatMap(([last, ...scores]) => {
      const shared = curve(`e${last}`, [2, last]);
      return Array.from({ length: 2 * copies }, (_, n) => task(`${last}/${n}`, shared, scores[n % 2]));
    });
  const { r } = analyse(tasks(1)).change;
  expect([r.value, r.low, r.high, r.n]).toEqual(near([-0.948683, -0.998956, 0.140582, 4], 4));
  expect(analyse(tasks(50)).change.r).toEqual(r);
});

test("AUROC counts ties as half, and needs both outcomes", () => {
  const of = (rows) =>
    analyse(rows.map(([entropy, score], n) => task(`t${n}`, curve(`e${n}`, [entropy]), score))).auroc;
  // Of the four pairs, the failure is higher in two and tied in one.
  expect(
    of([
      [0.9, 0],
      [0.2, 0],
      [0.2, 1],
      [0.5, 1],
    ]).value,
  ).toBe(0.625);
  expect(
    of([
      [0.75, 0],
      [0.25, 1],
    ]).value,
  ).toBe(1);
  expect(
    of([
      [0.5, 0],
      [0.5, 1],
    ]),
  ).toMatchObject({ value: 0.5, low: null });
  expect(
    of([
      [0.1, 1],
      [0.5, 1],
    ]),
  ).toBeNull();
});

test("AUROC is the share of ordered pairs, and the rises are the largest of all", () => {
  const rows = fc.array(fc.tuple(fc.array(fc.nat(8), { minLength: 1, maxLength: 6 }), fc.nat(1)), {
    minLength: 1,
    maxLength: 12,
  });
  fc.assert(
    fc.property(rows, (made) => {
      const tasks = made.map(([values, score], n) => task(`t${n}`, curve(`e${n}`, values), score));
      const lastOf = (wanted) => made.filter(([, score]) => score === wanted).map(([values]) => values.at(-1));
      const pairs = lastOf(0).flatMap((failed) => lastOf(1).map((passed) => (Math.sign(failed - passed) + 1) / 2));
      const share = pairs.length ? pairs.reduce((a, b) => a + b) / pairs.length : -1;
      expect(failureAuroc(probedTrack(tasks).tasks)?.value ?? -1).toBeCloseTo(share, 9);
      const rises = made.flatMap(([values]) => values.slice(1).map((value, at) => value - values[at]));
      const largest = rises.filter((rise) => rise > 0).sort((a, b) => b - a);
      expect(analyse(tasks).rises.map(({ from, to }) => to - from)).toEqual(largest.slice(0, 10));
    }),
    { numRuns: 40 },
  );
});

test("the interval of AUROC stays the same where resampling gives way to the formula", () => {
  const tasks = Array.from({ length: 5001 }, (_, n) => ({
    ...task(`t${n}`, curve(`e${n}`, [((n * 37) % 101) + 20 * (n % 2)]), 1 - (n % 2)),
    cluster: `c${Math.floor(n / 3)}`,
  }));
  const [resampled, byFormula] = [tasks.slice(1), tasks].map((some) => failureAuroc(probedTrack(some).tasks));
  expect(byFormula.value).toBeCloseTo(resampled.value, 3);
  expect((byFormula.high - byFormula.low) / (resampled.high - resampled.low)).toBeCloseTo(1, 0.7);
});

test("a failure is confident at or under the median of the successes", () => {
  const rows = [
    [0.2, 1],
    [0.6, 1],
    [0.4, 0],
    [0.1, 0],
    [0.41, 0],
  ];
  const { confidentlyWrong } = analyse(
    rows.map(([entropy, score], n) => task(`t${n}`, curve(`e${n}`, [entropy]), score)),
  );
  expect(confidentlyWrong.threshold).toBeCloseTo(0.4);
  expect(confidentlyWrong.tasks.map((one) => one.task)).toEqual(["t3", "t2"]);
});

test("recomputed values are never mixed with the submitter's own, and no rise spans a gap", () => {
  const worked = (value) => ({ value, upper: value + 0.1, coverage: 0.9, recomputed: true });
  const { provenance, rises, change } = analyse([task("t", curve("e", [worked(0.2), 7, null, worked(0.5)]), 0)]);
  expect(provenance).toMatchObject({ recomputed: true, probes: 2, leftOut: 1, unprobed: 1, coverage: 0.9 });
  expect(provenance.slack).toBeCloseTo(0.1);
  expect(rises).toEqual([]);
  expect(change.points[0].change).toBeCloseTo(0.3);
});

test("trials give the reward, the advantage and best-of-N, each cut at the question", () => {
  const trials = [
    [0.9, 0.6, 0.3, 9],
    [0.8, 0.9, 1, 0],
    [0.5, 0.5, 0.5, 0],
  ];
  const tasks = trials.map((values, trial) => task("t", curve("e", values, trial), Number(trial === 0), 3));
  const groups = [...trialGroups(probedTrack([...tasks, task("alone", curve("f", [1]), 1)]))];
  expect(groups).toHaveLength(1);
  const [first, second] = signalsOf(groups[0], 1);
  expect(first.turns.map(({ reward }) => reward)).toEqual(near([1.2891, 1.3543, 1.4256], 3));
  expect(second.turns.map(({ advantage }) => advantage)).toEqual(near([-0.7956, -0.8027, -0.8087], 3));
  // The success is lowest by its last entropy, and second by its mean: then it wins only the draw with trial 1.
  const { picks } = analyse(tasks).trials;
  expect(picks.last.map(({ lowestEntropy }) => lowestEntropy.value)).toEqual(near([1 / 3, 2 / 3, 1]));
  expect(picks.mean.map(({ lowestEntropy }) => lowestEntropy.value)).toEqual(near([1 / 3, 1 / 3, 0]));
  expect(analyse(tasks.slice(0, 1)).trials).toBeNull();
});

test("five tasks that are ordered perfectly cannot be told from chance", () => {
  const tasks = [0.9, 0.1, 0.2, 0.3, 0.4].map((entropy, n) => task(`t${n}`, curve(`e${n}`, [entropy]), Number(n > 0)));
  const { auroc } = analyse(tasks);
  expect(auroc).toMatchObject({ value: 1, high: 1 });
  expect(auroc.low).toBeLessThan(0.5);
});

test("the kind of value that is left out by default can be analysed in its turn", () => {
  const recomputed = curve("few", [0.1, 0.9]);
  for (const { entropy } of recomputed.steps) entropy.recomputed = true;
  const asked = [task("a", curve("many", [0.9, 0.5, 0.1]), 1), task("b", recomputed, 0)];
  expect(analyse(asked)).toMatchObject({ provenance: { leftOut: 2 }, failed: 0, rises: [] });
  expect(analyseEntropy(probedTrack(asked, true), [0, 1])).toMatchObject({ failed: 1, rises: [{ episode: "few" }] });
});
