import { Benchmark } from "@/lib/core/benchmarks";
import { boardOf, type Contender } from "@/lib/core/boards";
import { clusteredMean, sumByCluster } from "@/lib/core/stats";

const benchmark = Benchmark.parse({
  id: "made-up",
  name: "Made up",
  tracks: [{ id: "main", name: "Main", grader: "exact", metrics: ["score", "server-judge"] }],
  metrics: ["score", "server-judge"].map((id) => ({ id, name: id })),
});
let scorings = 0;

type Options = Partial<Contender> & { costUsd?: number; metrics?: string[]; taskSet?: string };

/** A public run on a made-up track of 100 tasks, of which it gets the first `right`. */
export function contender(run: string, right: number, options: Options = {}): Contender {
  const { costUsd = null, metrics = ["score"], taskSet = "all", ...rest } = options;
  const clusters = sumByCluster(
    Array.from({ length: 100 }, (_, at) => ({ cluster: `${at}`, value: Number(at < right) })),
  );
  const each = <Value>(value: Value) => Object.fromEntries(metrics.map((id) => [id, value]));
  return {
    run,
    scoring: `${scorings++}`,
    ownerId: "owner",
    uploadId: run,
    system: run,
    reasoner: "model-a",
    isPublic: true,
    isControl: false,
    isReference: false,
    synthetic: false,
    hiddenKey: false,
    canSeeTasks: true,
    baselineRunId: null,
    organization: null,
    parameters: {},
    baseline: null,
    mode: null,
    judge: null,
    judgePrompt: null,
    keyVersion: 1,
    blockedBy: [],
    sums: each({ taskSet, complete: true, clusters, abilityClusters: {} }),
    report: {
      track: "main",
      answered: 100,
      expected: 100,
      answerWords: null,
      contextChars: null,
      usage: { inputTokens: null, outputTokens: null, costUsd, seconds: null },
      metrics: each({
        ...clusteredMean(clusters, [0, 1]),
        trust: "rescored" as const,
        gain: null,
        abilities: {},
        slices: {},
      }),
    },
    ...rest,
  };
}

export const boardWith = (...contenders: Contender[]) => boardOf(benchmark, benchmark.tracks[0], contenders, {});
