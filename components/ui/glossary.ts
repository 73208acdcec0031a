/** The words that a newcomer would stop at. `Term` shows these wherever the word appears. */
export const GLOSSARY = {
  rescored: "The server graded the raw answers against its own key. That does not prove that the run took place.",
  checked:
    "Verdicts, rewards or gold answers came with the upload. The server redid the sums, and whatever else can be redone.",
  reported: "Quoted from a publication. It is never ranked among uploaded runs.",
  trust:
    "How far the server could verify a figure: rescored from raw answers, checked from the upload's own verdicts, or reported in a paper.",
  interval:
    "The 95% interval. Tasks of one conversation are not independent, so it is computed over conversations and not over tasks.",
  rank: "The best and the worst place that the evidence allows. 2–5 of 8 means that paired tests find one run clearly better and three clearly worse.",
  gain: "The run's score minus that of the same reasoner without the memory method, task by task.",
  baseline: "The same reasoner without the memory method: with no memory at all, or with the full history.",
  reasoner: "The model that answers. The system is the memory method that feeds it.",
  cohort: "Runs that may be ranked together: the same track, key version, protocol and, for a judged metric, judge.",
  coverage:
    "How many of the track's tasks were graded. A run with gaps has no rank, unless its owner counts them as wrong.",
  key: "The list of a benchmark's tasks with their gold answers. With one, the server grades answers itself.",
  synthetic: "Simulated or made-up data. It says nothing about any real system.",
  entropy:
    "Belief entropy: how unsure the model is about its task, given only its memory, in nats. It is the submitter's own record.",
  compaction: "A step at which memory was shortened, as by a summary.",
  cause: "Where the fact that this task needed went missing. It is found by rule, and can be wrong.",
} as const;

/** Where the manual says more of each word. */
export const MANUAL_ON: Record<keyof typeof GLOSSARY, string> = {
  rescored: "/docs/statistics#trust",
  checked: "/docs/statistics#trust",
  reported: "/docs/statistics#trust",
  trust: "/docs/statistics#trust",
  interval: "/docs/statistics#intervals",
  rank: "/docs/statistics#rank-ranges",
  gain: "/docs/statistics#gain",
  baseline: "/docs/statistics#gain",
  reasoner: "/docs/statistics#gain",
  cohort: "/docs/statistics#cohorts",
  coverage: "/docs/statistics#cohorts",
  key: "/docs/benchmarks#keys",
  synthetic: "/docs/sandbox",
  entropy: "/docs/entropy",
  compaction: "/docs/failures#the-explorer",
  cause: "/docs/diagnosis#causes",
};
