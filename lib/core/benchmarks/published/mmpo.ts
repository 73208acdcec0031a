import { CONTEXT_LENGTHS } from "../context-lengths";
import { grid, outOf, type Quoted, slices, WHOLE_TRACK } from "./grid";

type Source = Pick<Quoted, "source" | "secondHand">;
const secondHand = (source: string): Source => ({ source, secondHand: true });

const mmpo = (where: string): Source => secondHand(`The MMPO paper (arXiv 2605.30159), as quoted in ${where}.`);
const MMPO_NOTES = mmpo("one reader's study notes");
const MEMAGENT_V1 = "The MemAgent paper, first version (arXiv 2507.02259v1), Table 2.";
const MEMAGENT_V2 = secondHand(
  "The MemAgent paper, second version (arXiv 2507.02259v2, ICLR 2026), Table 1, from other people's copies of the table.",
);
const RERUN = "An outside rerun: results/README.md of github.com/Issac-Shi/memagent-reproduction, 12 November 2026.";
const mem1 = (table: number): Source =>
  secondHand(`The MEM1 paper (arXiv 2506.15841), Table ${table}, as reprinted in the later ActiveMem paper.`);

/** A model that is its own reasoner, with no memory method. */
const plain = (model: string): { system: string; reasoner: string } => ({ system: model, reasoner: model });

const [QWEN_7B, QWEN_14B] = ["Qwen2.5-7B-Instruct", "Qwen2.5-14B-Instruct"];
const MEMAGENT_7B = { system: "RL-MemAgent-7B", reasoner: QWEN_7B };
const MEMAGENT_14B = { system: "RL-MemAgent-14B", reasoner: QWEN_14B };
const MMPO_7B = { system: "MMPO-7B", reasoner: "Qwen2.5-7B" };

const LENGTHS = slices(...CONTEXT_LENGTHS.values());
const subEm = { track: "ruler-hotpotqa", metric: "sub-em" };

const ruler = [
  ...grid({ ...subEm, ...mmpo("github.com/MozhiJiawei/ccn-report") }, slices("56K"), [[MMPO_7B, 82.98]]),
  ...grid({ ...subEm, ...MMPO_NOTES }, slices("224K", "448K", "896K", "1.75M"), [
    [MMPO_7B, 79.56, 78.12, 79.69, 78.91],
  ]),
  ...grid({ ...subEm, n: 128, ...MEMAGENT_V2 }, LENGTHS, [
    [MEMAGENT_14B, 80.47, 82.03, 82.03, 83.59, 81.25, 77.34, 79.69, 75.78, 78.91, 71.09],
    [MEMAGENT_7B, 81.25, 81.25, 82.03, 80.47, 79.69, 75.78, 76.56, 74.22, 77.34, 71.88],
    [plain("Qwen2.5-Instruct-32B"), 69.53, 64.84, 60.16, 51.56, 44.53, 21.88, 14.06, 7.03],
    [plain("Qwen2.5-Instruct-14B"), 75, 67.19, 57.03, 54.69, 44.53, 21.88, 10.94, 2.34],
    [plain("Qwen2.5-Instruct-7B"), 52.34, 57.03, 51.56, 44.53, 32.81, 13.28, 6.25, 1.56],
  ]),
  ...grid({ ...subEm, n: 128, source: `${MEMAGENT_V1} The second version has the same figures.` }, LENGTHS, [
    [plain("QwenLong-L1-32B"), 72.66, 75, 72.66, 60.94, 31.25, 17.19, 13.28, 11.72],
    [plain("Qwen2.5-Instruct-14B-1M"), 60.16, 60.94, 50, 57.03, 50, 37.5, 8.59, 0],
    [plain("Qwen2.5-Instruct-7B-1M"), 61.72, 56.25, 53.91, 55.47, 51.56, 33.59, 12.5, 0],
    [plain("DS-Distill-Qwen-32B"), 70.31, 66.41, 65.62, 46.88, 23.44, 13.28, 7.81, 7.03],
    [plain("DS-Distill-Qwen-14B"), 64.06, 64.84, 57.03, 40.62, 14.84, 8.59, 3.12, 6.25],
    [plain("DS-Distill-Qwen-7B"), 30.47, 12.5, 3.12, 0, 0, 0.78, 0, 0],
  ]),
  ...grid({ ...subEm, n: 128, group: "superseded", source: MEMAGENT_V1 }, LENGTHS, [
    [MEMAGENT_14B, 83.59, 82.03, 84.38, 80.47, 76.56, 81.25, 75, 77.34, 76.56, 78.12],
    [MEMAGENT_7B, 82.03, 79.69, 78.91, 77.34, 79.69, 72.66, 74.22, 76.56, 75.78, 71.09],
  ]),
  ...grid({ ...subEm, n: 128, group: "reproduction", reasoner: QWEN_7B, source: RERUN }, LENGTHS, [
    [MEMAGENT_7B, 78.91, 79.69, 75.78, 78.91],
    [{ ...MEMAGENT_7B, metric: "sub-em-strict" }, 72.66, 71.09, 68.75, 70.31],
    [{ system: "MemAgent-7B without RL" }, 57.81, 53.91, 53.12, 50],
    [{ system: "MemAgent-7B without RL", metric: "sub-em-strict" }, 51.56, 47.66, 48.44, 45.31],
    [{ system: "Qwen2.5-Instruct-7B" }, 53.12, 54.69, 48.44],
    [{ system: "Qwen2.5-Instruct-7B", metric: "sub-em-strict" }, 47.66, 46.09, 41.41],
  ]),
  ...grid({ ...subEm, group: "ablation", reasoner: MMPO_7B.reasoner, ...MMPO_NOTES }, slices("length not stated"), [
    [{ system: "MMPO-7B, direct-answer probe" }, 78.17],
    [{ system: "MMPO-7B, gap-only probe" }, 82.02],
    [{ system: "MMPO-7B, progress+gap probe" }, 82.98],
  ]),
  ...grid(
    { ...subEm, group: "ablation", ...mmpo("a machine-written summary") },
    slices("average (lengths not stated)"),
    [
      [{ system: "MMPO, direct-answer probe" }, 77.71],
      [{ system: "Outcome-only baseline" }, 78.91],
    ],
  ),
];

const OBJECTIVES = slices("2 objectives", "8 objectives", "16 objectives");
const sums = { track: "multi-objective-qa", metric: "em" };
const qwenWith = (method: string): { system: string; reasoner: string } => ({
  system: `${QWEN_7B} (${method})`,
  reasoner: QWEN_7B,
});
const MEM1_QA = { system: "MEM1-QA", reasoner: "Qwen2.5-7B" };

const multiObjective = [
  ...grid({ ...sums, ...MMPO_NOTES }, OBJECTIVES, [[{ system: "MMPO" }, 0.725, 2.15, 2.43]]),
  ...grid(
    { ...sums, ...mem1(1) },
    OBJECTIVES.flatMap((column) => ["em", "f1", "peak-tokens", "seconds"].map((metric) => ({ ...column, metric }))),
    [
      [MEM1_QA, 0.709, 0.838, 640, 6.49, 1.87, 2.31, 801, 8.68, 1.97, 2.39, 1040, 8.7],
      [plain(QWEN_14B), 0.732, 0.902, 1560, 5.49, 1.55, 1.87, 4470, 16.2, 0.567, 0.703, 3840, 29.7],
      [plain(QWEN_7B), 0.268, 0.366, 1960, 4.6, 0.87, 1.1, 4950, 13.9, 0.165, 0.213, 4330, 15.5],
      [qwenWith("A-MEM"), 0.286, 0.371, 1410, 24.6, 1.13, 1.43, 1860, 53.7, 0.73, 0.961, 1880, 91.2],
      [qwenWith("truncate"), 0.262, 0.336, 828, 5.89, 0.97, 1.23, 1180, 11.9, 0.396, 0.497, 1330, 22.1],
      [{ system: "Search-R1" }, 0.452, 0.531, 1300, 4.09, 0.064, 0.08, 2470, 4.25, 0.009, 0.011, 2090, 4.75],
      [{ system: "DeepResearcher" }, 0.536, 0.65, 2200, 4.01, 0.73, 0.9, 5180, 11.3, 0.071, 0.106, 4890, 15.8],
    ],
  ),
];

const reward = { track: "webshop", metric: "reward" };

const webshop = [
  ...grid({ ...reward, ...mmpo("one reader's study notes and in a machine-written summary") }, WHOLE_TRACK, [
    [{ system: "MMPO" }, 0.7725],
  ]),
  ...grid(
    { ...reward, ...mem1(2) },
    ["reward", "peak-tokens", "dependency", "seconds"].map((metric) => ({ metric })),
    [
      [{ system: "MEM1-WebShop", reasoner: "Qwen2.5-7B" }, 0.7087, 810, 0.15e6, 2.61],
      [{ system: "AgentLM-13B" }, 0.708, 2360, 0.3e6, 5.23],
      [{ system: "Agent-R-8B" }, 0.6391],
      [{ system: "AgentLM-7B" }, 0.636, 2240, 0.28e6, 3.91],
      [{ system: "Agent-FLAN-7B" }, 0.4035, 3370, 2.18e6, 9.95],
      [plain("GPT-4o"), 0.2548, 5300, 3.99e6],
      [{ system: "GPT-4o (A-MEM)", reasoner: "GPT-4o" }, 0.245, 1840, 0.31e6],
      [plain(QWEN_7B), 0.1842, 5640, 3.38e6, 12.31],
      [{ system: "GPT-4o (truncate)", reasoner: "GPT-4o" }, 0.1382, 990, 0.81e6],
      [plain(QWEN_14B), 0.1234, 5440, 3.3e6, 18.17],
    ],
  ),
];

export const mmpoPublished: Quoted[] = [...outOf(100, ruler), ...multiObjective, ...webshop];
