import type { Definition } from "../definition";
import { against, grid, outOf, type Quoted, slices, WHOLE_TRACK } from "./grid";

const site = (file: string): string => `${file} of github.com/WujiangXu/memgym-site, at commit fc2c835`;
const docs = (page: string, commit: string): string =>
  `MemGym's documentation: docs/${page}.md of github.com/WujiangXu/MemGym, at commit ${commit}.`;

const LEADERBOARD = `MemGym's own leaderboard: ${site("data/leaderboard.json")}.`;
const CHART = `A printed label in MemGym's own chart, with the baseline from its legend: ${site("assets/figures/synthetic_memory@2x.png")}.`;
const DR_TABLE =
  "The MemGym paper (arXiv 2605.20833v1), Table 8 and Figure 3(b), as transcribed in experiments/protocol-audit.md of github.com/nicholasastjohn/FRQ-001-MemGym, at commit da04f69. MemGym's own leaderboard agrees on A-Mem and the baseline at 5 and 6 hops, though it gives 1,194 tasks for them.";

/** MemGym calls both baselines "None". An agent without a memory method keeps all; a reader keeps nothing. */
const FULL_HISTORY = "None (full history)";
const NO_MEMORY = "None (nothing kept)";

const success = { metric: "success", source: LEADERBOARD };
const sweGym = { track: "swe-gym", reasoner: "Sonnet 4.5", n: 1041 };

const agents = against(
  FULL_HISTORY,
  outOf(100, [
    ...grid({ ...success, track: "tau2", reasoner: "Haiku 4.5", n: 288 }, WHOLE_TRACK, [
      [{ system: "Summary" }, 58.7],
      [{ system: FULL_HISTORY }, 50],
    ]),
    ...grid({ ...success, track: "webarena", reasoner: "Haiku 4.5", n: 140 }, slices("prefix-injection split"), [
      [{ system: "Structured" }, 38.6],
      [{ system: FULL_HISTORY }, 34.3],
    ]),
    ...grid({ ...success, ...sweGym }, WHOLE_TRACK, [
      [{ system: "Summary" }, 42.8],
      [{ system: FULL_HISTORY }, 42.8],
    ]),
    ...grid(
      { ...success, track: "swe-gym", reasoner: "GPT-5", n: 50, source: docs("swe_bench", "36612b7") },
      slices("SWE-bench Lite, first 50"),
      [
        [{ system: "llm_summarizing" }, 70],
        [{ system: FULL_HISTORY }, 72],
      ],
    ),
  ]),
);

const codeqa = grid(
  { track: "codeqa", metric: "score", source: CHART, baselineValue: 0.2 },
  [...slices("10k", "50k", "100k"), { slice: "500k", n: 2131, source: LEADERBOARD }],
  [
    [{ system: "A-Mem" }, 0.74, 0.73, 0.74, 0.75],
    [{ system: NO_MEMORY, baselineValue: undefined }, null, null, null, 0.2],
  ],
);

const HOPS = [
  { slice: "3hop", n: 161 },
  { slice: "4hop", n: 916 },
  { slice: "56hop", n: 117 },
];

const dr = grid(
  { track: "dr", metric: "score", source: DR_TABLE, secondHand: true },
  [...HOPS, ...HOPS.map((column) => ({ ...column, metric: "score-margin" }))],
  [
    [{ system: NO_MEMORY }, 0.33, 0.29, 0.009, 0.049, 0.014, 0.011],
    [{ system: "BM25" }, 0.808, 0.555, 0.425, 0.037, 0.017, 0.048],
    [{ system: "Naive RAG" }, 0.753, 0.537, 0.442, 0.039, 0.016, 0.045],
    [{ system: "A-Mem" }, 0.709, 0.54, 0.518, 0.043, 0.016, 0.037],
    [{ system: "LightMem" }, 0.61, 0.467, 0.4, 0.049, 0.017, 0.043],
    [{ system: "MemoryBank" }, 0.699, 0.537, 0.482, 0.043, 0.016, 0.041],
    [{ system: "SimpleMem" }, 0.614, 0.467, 0.415],
  ],
);

const memrmOn = (slice: string, n: number, more?: Partial<Quoted>): Pick<Quoted, "system"> & Partial<Quoted> => ({
  system: "MemRM (Qwen3-1.7B)",
  slice,
  n,
  ...more,
});

const memrm = grid(
  { track: "memrm", metric: "auroc", source: docs("memrm", "50b404e") },
  ["auroc", "ece", "accuracy", "coverage", "safe-f1", "covered-accuracy"].map((metric) => ({ metric })),
  [
    [memrmOn("iid-heldout", 3007), 0.985, 0.009, 0.973, null, 0.849],
    [
      memrmOn("iid-heldout, rerun of 2026-06-01", 3007, { group: "reproduction" }),
      0.985,
      0.01,
      null,
      0.959,
      null,
      0.985,
    ],
    [memrmOn("scenario-ood-webarena, covered subset of 426", 87), 0.748],
    [memrmOn("strategy-ood, paper sweep", 166), 0.714, 0.85, null, 0.265],
    [
      memrmOn("strategy-ood, authors' recomputation", 166, {
        group: "reproduction",
        source: `${docs("data", "3f86706")} It contradicts the paper's 0.850.`,
      }),
      null,
      0.578,
    ],
  ],
);

export const memgymPublished: Quoted[] = [
  ...agents,
  { ...sweGym, metric: "compression", system: "Summary", value: 1.47, source: LEADERBOARD },
  ...codeqa,
  ...against(
    NO_MEMORY,
    dr.filter(({ metric }) => metric === "score"),
  ),
  ...dr.filter(({ metric }) => metric !== "score"),
  ...memrm,
];

/** Metrics that these figures quote and no track computes. The definition lists them with its own. */
export const memgymQuotedMetrics: Definition["metrics"] = [
  {
    id: "score-margin",
    name: "Score, 95% margin",
    description: "Half the width of the paper's interval: 1.96 standard errors.",
    direction: "neither",
  },
];
