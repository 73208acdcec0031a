import type { Cause } from "@/lib/core/bundle";

/** A kind of failure in a seeded run that shows one paper's idea at work. */
type Showcase = {
  benchmark: string;
  invitation: string;
  system: string;
  track: string;
  cause: Cause;
  /** Of such failures, the one at the latest step is shown, or the one at which entropy rose most. */
  pick: "latest" | "rise";
};

/** A paper shows the first of its showcases that the site has a run for. */
export const SHOWCASES: readonly Showcase[] = [
  {
    benchmark: "memgym",
    invitation: "See a compaction drop a detail",
    system: "Sliding window",
    track: "tool-use",
    cause: "forgotten",
    pick: "latest",
  },
  {
    benchmark: "lifeside",
    invitation: "See a fact go stale",
    system: "Rolling summary",
    track: "memory-tracking",
    cause: "stale",
    pick: "latest",
  },
  {
    benchmark: "mmpo",
    invitation: "See a real model's entropy as it forgets",
    system: "Recursive summary",
    track: "multi-hop",
    cause: "forgotten",
    pick: "rise",
  },
  // A site that was first started by 0.1.0 has no real model's runs.
  {
    benchmark: "mmpo",
    invitation: "See entropy rise as a link is lost",
    system: "Sliding window",
    track: "multi-hop",
    cause: "forgotten",
    pick: "rise",
  },
];

/**
 * A real model's runs on the default sandbox, by their paths in the package. `recorders/example-summary.py` recorded them,
 * and they must be recorded again if the sandbox's archives change.
 */
export const MODEL_RUNS = {
  baseline: "lib/local/sandbox/model-runs/no-memory.tar.gz",
  summary: "lib/local/sandbox/model-runs/summary.tar.gz",
} as const;

/** The policy that the sweep varies, and the system that its runs go by. */
export const SWEPT_POLICY = "rolling-summary";
export const SWEEP_SYSTEM = "Budgeted notes";

/** The policy behind the upload page's samples: it fails in the most ways. */
export const SAMPLE_POLICY = "rolling-summary";
