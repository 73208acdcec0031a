import type { Cause } from "@/lib/bundle";

/** A kind of failure in a reference run that shows one paper's idea at work. */
export type Showcase = { benchmark: string; invitation: string; system: string; track: string; cause: Cause };

export const SHOWCASES: readonly Showcase[] = [
  {
    benchmark: "memgym",
    invitation: "See a compaction drop a detail",
    system: "Sliding window",
    track: "tool-use",
    cause: "forgotten",
  },
  {
    benchmark: "lifeside",
    invitation: "See a fact go stale",
    system: "Rolling summary",
    track: "memory-tracking",
    cause: "stale",
  },
  {
    benchmark: "mmpo",
    invitation: "See entropy rise as a link is lost",
    system: "Rolling summary",
    track: "multi-hop",
    cause: "forgotten",
  },
];

/** The policy behind the upload page's samples: it fails in the most ways. */
export const SAMPLE_POLICY = "rolling-summary";
