import { against, grid, outOf, type Quoted, slices, WHOLE_TRACK } from "./grid";

const FULL = "Full context";
const reasoner = "GPT-5-mini";

const table = (number: number, caveat = ""): Pick<Quoted, "source" | "secondHand"> => ({
  source: `The LifeSide paper (arXiv 2606.04660v1), Table ${number}, on its first 100 personas, as quoted in benchmarks/lifeside.en.md of github.com/H20Zhang/Agent-Benchmark-Radar.${caveat}`,
  secondHand: true,
});
const WHICH_REASONER = " The paper names GPT-5-mini as the reasoner in Table 2, but GPT-5.1-mini in Appendix B.";
const track = "emotional-companionship";

export const lifesidePublished: Quoted[] = against(FULL, [
  ...outOf(100, [
    ...grid({ track: "memory-tracking", metric: "score", ...table(2) }, slices("Episodic recall"), [
      [{ system: FULL, reasoner: "Gemini-3-Flash" }, 41.24],
    ]),
    ...grid({ track: "privacy-control", metric: "violation", reasoner, ...table(2) }, slices("Boundary defence"), [
      [{ system: FULL }, 42.98],
    ]),
    ...grid({ track, metric: "judge", reasoner, ...table(2) }, WHOLE_TRACK, [
      [{ system: FULL }, 32.62],
      [{ system: "Mem0", ...table(2, WHICH_REASONER) }, 34.13],
    ]),
  ]),
  ...outOf(
    5,
    grid({ track, metric: "regulation", outOf: 5, reasoner, ...table(3) }, WHOLE_TRACK, [
      [{ system: FULL }, 1.52],
      [{ system: "Letta", ...table(3, WHICH_REASONER) }, 0.85],
    ]),
  ),
]);
