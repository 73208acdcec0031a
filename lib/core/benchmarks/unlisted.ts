import { score } from "./common-metrics";
import { Benchmark } from "./definition";

const rules = { grader: "auto", metrics: ["score"] };

/** The rules for a run of no known benchmark: it is summed and can be explored, but has no board. */
export const unlisted: Benchmark = Benchmark.parse({
  id: "unlisted",
  name: "No known benchmark",
  tracks: [{ id: "main", name: "Main", ...rules }],
  otherTracks: rules,
  // Nothing says what scale such a run's rewards are on, so none is refused.
  metrics: [{ ...score, overshoots: true }],
});
