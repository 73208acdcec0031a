import { expect, test } from "vitest";
import { csv } from "@/components/board/export/csv";
import { plotsOf } from "@/components/board/plots";
import { narrowed, rowsOf } from "@/lib/core/boards";
import { estimateOf, isAhead, outcomesOf, runsToCompare, settingsOf } from "@/lib/core/experiments";
import { VISITOR } from "@/lib/site/auth/access";
import { requireBoard } from "@/lib/site/queries/board";
import { boardReply } from "@/lib/site/queries/board-reply";
import { findExperiment } from "@/lib/site/queries/experiment";
import { probeGroups } from "@/lib/site/queries/experiment-entropy";
import { attemptsBy } from "@/lib/site/queries/history";
import { requireRun } from "@/lib/site/queries/run";
import { listSweeps } from "@/lib/site/queries/sweeps";
import { addKeyVersion, newViewer, owner, submitFiles } from "@/lib/testing/community";
import { quizKey, quizRun } from "@/lib/testing/quiz";
import { addQuizKey, eachWithStore } from "@/lib/testing/store";
import { axesOf, plotOf } from "./plot";

eachWithStore();

const QUIZ_BOARD = { benchmark: "quiz", track: "main" };

function submit(right, parameters, { publish = false, ...options } = {}) {
  const files = quizRun("Notes", right, 40);
  return submitFiles({ ...files, "manifest.json": { ...files["manifest.json"], parameters } }, { publish, ...options });
}

async function openQuiz(hidden = false) {
  await addQuizKey();
  await addKeyVersion(quizKey(40), hidden);
}

test("private runs are ranked among themselves, seeds are read as one, and a stranger sees none", async () => {
  await openQuiz();
  const runs = [];
  for (const [right, budget, seed] of [
    [4, 900, 1],
    [6, 900, 2],
    [30, "2k", 2],
    [32, "2k", 1],
    [31, "2k", 1],
  ])
    runs.push(await submit(right, { budget, seed }));
  const { board } = (await findExperiment(owner, { runs: [], system: runs[0] }, {})).experiment;
  const settings = settingsOf(board, true);
  expect(settings.map(({ name, rows, rank }) => [name, rows.length, rank])).toEqual([
    ["Notes · budget=2k", 2, { best: 1, worst: 2 }],
    ["Notes · budget=2k", 1, { best: 1, worst: 2 }],
    ["Notes · budget=900", 2, { best: 3, worst: 3 }],
  ]);
  const [best, again, small] = settings;
  expect([isAhead(best, small), isAhead(best, again), isAhead(small, best)]).toEqual([true, false, false]);
  expect(runsToCompare(small, best)).toEqual([runs[0], runs[3]]);
  const outcomes = outcomesOf(board);
  expect(estimateOf(small, outcomes[0]).value).toBeCloseTo(5 / 40);

  const apart = settingsOf(board, false).filter(({ id }) => id !== runs[4]);
  const { series } = plotOf(apart, axesOf(apart, outcomes, {}));
  expect(series.map(({ name, line, points }) => [name, line, points.map(({ x, y }) => [x, y])])).toEqual([
    [
      "seed=1",
      true,
      [
        [900, 0.1],
        [2000, 0.8],
      ],
    ],
    [
      "seed=2",
      true,
      [
        [900, 0.15],
        [2000, 0.75],
      ],
    ],
  ]);

  expect(await listSweeps(owner)).toMatchObject([{ system: "Notes", runs: 5, varied: ["budget", "seed"] }]);
  for (const viewer of [VISITOR, await newViewer("stranger")]) {
    expect(await findExperiment(viewer, { runs, system: runs[0], upload: runs[0] }, {})).toEqual({
      found: [],
      experiment: null,
    });
    expect(await listSweeps(viewer)).toEqual([]);
  }
  expect(rowsOf(await requireBoard(VISITOR, QUIZ_BOARD, {}))).toEqual([]);
});

test("systems that are plotted side by side are not joined by a line", async () => {
  await openQuiz();
  const runs = [
    await submit(10, {}, { declared: { system: "Graph" } }),
    await submit(20, { depth: "deep" }),
    await submit(30, {}, { declared: { system: "Window" } }),
  ];
  const { board } = (await findExperiment(owner, { runs }, {})).experiment;
  const settings = settingsOf(board, true);
  const { x, series } = plotOf(settings, axesOf(settings, outcomesOf(board), {}));
  expect([x.label, series.map(({ line, points }) => [line, points.length])]).toEqual(["system", [[false, 3]]]);
});

test("a board names, sorts, filters and exports runs by their parameters", async () => {
  await openQuiz();
  for (const [right, rate] of [
    [10, 0.25],
    [20, "3e-5"],
    [30, 0.3],
  ])
    await submit(right, { rate, shift: -1 }, { publish: true });
  const board = await requireBoard(VISITOR, QUIZ_BOARD, {});
  const rows = (query) => boardReply(narrowed(board, query)).rows;
  expect(rows({ sort: "param.rate", order: "asc" }).map(({ name }) => name)).toEqual(
    ["3e-5", "0.25", "0.3"].map((rate) => `Notes · rate=${rate}`),
  );
  expect(rows({ param: "rate=0.25" })).toMatchObject([{ system: "Notes", parameters: { rate: "0.25", shift: "-1" } }]);
  expect(csv(board)).toMatch(/,param\.rate,param\.shift\r\n.*,0\.3,-1\r\n/);
});

test("another setting is no resubmission, and the same one is", async () => {
  await openQuiz();
  const codes = async (id) => (await requireRun(owner, id)).scoring.report.findings.map(({ code }) => code);
  await submit(25, { budget: 1 });
  expect(await codes(await submit(30, { budget: 2 }))).not.toContain("selective-rerun");
  expect(await codes(await submit(29, { budget: 1 }))).toContain("selective-rerun");
});

test("a count of tokens is no credential, and a key is one wherever it is given", async () => {
  await openQuiz();
  const kept = {
    max_tokens: "512",
    token_budget: "2k",
    max_new_token: "64",
    cost_per_token: "2e-7",
    use_secret: "false",
  };
  const given = {
    ...kept,
    api_key: "abc",
    llm: { password: "1234", model: "m" },
    llm_args: { x: "y" },
    token: "hunter2",
  };
  const run = await requireRun(owner, await submit(1, given, { declared: { parameters: { openai_key: "def" } } }));
  const masked = ["api_key", "llm.password", "llm_args.x", "token", "openai_key"].map((name) => [name, "[redacted]"]);
  expect(run.scoring.report.parameters).toEqual({ ...kept, "llm.model": "m", ...Object.fromEntries(masked) });
  expect(run.declared.parameters).toEqual({ openai_key: "[redacted]" });
});

test("attempts are counted in public only under a hidden key, where an experiment shows only figures", async () => {
  await openQuiz();
  const run = await submit(10, { seed: 1 });
  expect(await attemptsBy(await requireRun(owner, run))).toBe(0);
  await addKeyVersion(
    quizKey(40).map((task) => ({ ...task, question: "Again?" })),
    true,
  );
  expect(await attemptsBy(await requireRun(owner, run))).toBe(1);
  const { board } = (await findExperiment(owner, { runs: [run] }, {})).experiment;
  expect(outcomesOf(board).map(({ id }) => id)).toEqual(["metric.score", "context", "words"]);
  expect(await probeGroups(owner, [run], "main")).toEqual({ groups: [], leftOut: 0 });
});

test("entropy curves share a chart only with the same probe model, and are named by their anchor", async () => {
  await addQuizKey();
  await addKeyVersion(
    quizKey(40).map((task) => ({ ...task, episode: "e" })),
    false,
  );
  const probed = (model, question, last) => {
    const files = quizRun("Notes", 20, 40);
    return submitFiles({
      ...files,
      "manifest.json": { ...files["manifest.json"], probe: { model, question } },
      "steps.jsonl": [2, last].map((entropy, step) => ({ episode: "e", step, probe: { entropy } })),
    });
  };
  const runs = [
    await probed("small", "Gap?", 1),
    await probed("Small", "Answer?", 0.5),
    await probed("large", "Gap?", 3),
  ];
  const { groups } = await probeGroups(VISITOR, runs, "main");
  expect(groups.map((group) => group.runs.map(({ name, analysis }) => [name, analysis.curve.at(-1).value]))).toEqual([
    [
      ["Notes · anchor=Gap?", 1],
      ["Notes · anchor=Answer?", 0.5],
    ],
    [["Notes · anchor=Gap?", 3]],
  ]);
});

test("every dimension of a rubric and every slice reaches the board", async () => {
  const track = "emotional-companionship";
  await submitFiles({
    "manifest.json": { format: "memboard/1", benchmark: "lifeside", system: "Notes", judge: { model: "j" } },
    "results.jsonl": [1, 2, 3, 4].map((mark) => ({
      task: mark,
      track,
      answer: "There, there.",
      slices: { pressure: mark < 3 ? "low" : "high" },
      verdict: { Empathy: 5, "Memory use": mark, warmth: 1 },
    })),
  });
  const board = await requireBoard(VISITOR, { benchmark: "lifeside", track }, { metric: "rubric.memory-use" });
  expect(board.metrics.map(({ name }) => name)).toEqual(["Judge", "Empathy", "Memory use", "Warmth"]);
  expect(boardReply(board).rows).toMatchObject([
    { figure: { value: 0.5 }, rank: { best: 1 }, metrics: { "rubric.warmth": { value: 0.2 } } },
  ]);
  const [plot] = plotsOf(board, board.cohorts[0]);
  expect([plot.id, plot.series[0].points.map(({ y }) => y.toFixed(1))]).toEqual(["slice.pressure", ["0.7", "0.3"]]);
});
