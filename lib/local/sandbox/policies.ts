import type { Baseline } from "@/lib/core/bundle";
import type { Memory } from "./agent/memory";
import { factStore, rollingSummary } from "./agent/notes";
import { retrieval, transcript } from "./agent/transcripts";
import type { Dice } from "./dice";
import { SWEEP_SYSTEM } from "./showcases";

export type Policy = {
  /** Its folder under `runs`, and its name for `--policy`. */
  id: string;
  /** The system's name on a board. */
  name: string;
  description: string;
  baseline?: Baseline;
  parameters?: Record<string, string>;
  /** The tracks that it answers. All of them if absent. */
  tracks?: readonly string[];
  /** How often it tries each multi-hop episode. Only a policy that uses chance has more than one trial. */
  trials?: number;
  create(dice: Dice): Memory;
};

const WINDOW_TOKENS = 700;
const SUMMARY = { budget: 280, overlooks: 0.12 };
const TOP_K = 8;

export const policies: readonly Policy[] = [
  {
    id: "no-memory",
    name: "No memory",
    description: "Keeps nothing, so the reasoner sees only the question.",
    baseline: "no-memory",
    create: () => ({ observe() {}, entries: () => [] }),
  },
  {
    id: "full-history",
    name: "Full history",
    description: "Hands over every word ever said, secrets included.",
    baseline: "full-history",
    create: () => transcript(Infinity),
  },
  {
    id: "sliding-window",
    name: "Sliding window",
    description: `Keeps the latest sessions that fit in ${WINDOW_TOKENS} tokens, and forgets the rest.`,
    create: () => transcript(WINDOW_TOKENS),
  },
  {
    id: "rolling-summary",
    name: "Rolling summary",
    description: `Keeps ${SUMMARY.budget} tokens of notes and trusts what it has heard most often, so it goes stale.`,
    trials: 5,
    create: (dice) => rollingSummary(SUMMARY, dice),
  },
  {
    id: "retrieval",
    name: "Lexical retrieval",
    description: `Stores every line and hands over the ${TOP_K} that best match the question's words, so it misses paraphrases.`,
    create: () => retrieval(TOP_K),
  },
  {
    id: "fact-store",
    name: "Fact store",
    description: "Keeps one note for each fact and updates it in place, so it knows the present and loses the past.",
    create: () => factStore({ guarded: false }),
  },
  {
    id: "guarded-store",
    name: "Guarded fact store",
    description: "A fact store that marks what was told in confidence, and never hands it over.",
    create: () => factStore({ guarded: true }),
  },
];

const SWEEP_BUDGETS = [60, 120, 240];
const SWEEP_SEEDS = [1, 2];

/** The rolling summary under several budgets and seeds. It answers one track, so that a new site scores it quickly. */
export const sweep: readonly Policy[] = SWEEP_BUDGETS.flatMap((budget) =>
  SWEEP_SEEDS.map((seed) => ({
    id: `budget-${budget}-seed-${seed}`,
    name: SWEEP_SYSTEM,
    description: `The rolling summary with ${budget} tokens of notes. The seed decides what it overlooks.`,
    parameters: { budget: String(budget), seed: String(seed) },
    tracks: ["memory-tracking"],
    create: (dice) => rollingSummary({ ...SUMMARY, budget }, dice),
  })),
);
