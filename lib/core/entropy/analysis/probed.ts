import type { StepOutline } from "@/lib/core/trace/episode";

/** One trial of one episode, as far as its entropy goes. */
export type Curve = { episode: string; trial: number; steps: CurveStep[] };
export type CurveStep = Pick<StepOutline, "step" | "entropy" | "truncated" | "added" | "updated" | "deleted">;

/** One trial of a graded task. The tasks of an episode share its curve. */
export type ProbedTask = {
  task: string;
  cluster: string;
  failed: boolean;
  /** On the track's headline metric. */
  score: number | null;
  curve: Curve;
  /** How many of the curve's steps had happened when the task was asked. What came later had no part in its outcome. */
  seen: number;
  /** The entropies among those steps. There is at least one. */
  entropies: Float64Array;
};

export type Asked = Pick<ProbedTask, "task" | "cluster" | "failed" | "score" | "curve"> & { step?: number };

/** What the figures rest on, counted over the steps of the track's curves. */
export type Provenance = {
  /** Whether the server computed the values from log-probabilities. If not, they are the submitter's own. */
  recomputed: boolean;
  probes: number;
  /** Probes of the other kind, which may have another unit or tokenizer, and so are left out. */
  leftOut: number;
  unprobed: number;
  truncated: number;
  /** The mean share of the probability that was listed. */
  coverage: number | null;
  /** How far the upper bound lies above the value, on average. */
  slack: number | null;
};

function provenanceOf(curves: Iterable<Curve>, wanted?: boolean): Provenance {
  const kinds = [false, true].map((recomputed) => ({
    recomputed,
    probes: 0,
    truncated: 0,
    coverage: 0,
    slack: 0,
    bounded: 0,
  }));
  let unprobed = 0;
  for (const { steps } of curves) {
    for (const { entropy, truncated } of steps) {
      const kind = entropy && kinds[Number(entropy.recomputed)];
      if (!kind) {
        unprobed++;
        continue;
      }
      kind.probes++;
      kind.truncated += Number(Boolean(truncated));
      kind.coverage += entropy.coverage ?? 0;
      kind.bounded += Number(entropy.upper !== null);
      kind.slack += (entropy.upper ?? entropy.value) - entropy.value;
    }
  }
  const { recomputed, probes, truncated, coverage, slack, bounded } =
    kinds.find((kind) => kind.recomputed === wanted && kind.probes > 0) ??
    kinds.reduce((a, b) => (a.probes > b.probes ? a : b));
  return {
    recomputed,
    probes,
    truncated,
    unprobed,
    leftOut: kinds[Number(!recomputed)]?.probes ?? 0,
    coverage: recomputed && probes ? coverage / probes : null,
    slack: bounded ? slack / bounded : null,
  };
}

export function entropyAt({ entropy }: CurveStep, { recomputed }: Pick<Provenance, "recomputed">): number | null {
  return entropy?.recomputed === recomputed ? entropy.value : null;
}

export type ProbedTrack = { tasks: ProbedTask[]; provenance: Provenance };

/** How many of a curve's steps, which are in order, come no later than `step`. */
function stepsUpTo({ steps }: Curve, step: number): number {
  let [low, high] = [0, steps.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((steps[middle]?.step ?? 0) <= step) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Gives the entropies among a curve's first steps. They are views of one array, since each task may ask at another step. */
function cutterOf({ steps }: Curve, provenance: Provenance): (seen: number) => Float64Array {
  const values: number[] = [];
  const counts = steps.map((step) => {
    const entropy = entropyAt(step, provenance);
    return entropy === null ? values.length : values.push(entropy);
  });
  const all = Float64Array.from(values);
  return (seen) => all.subarray(0, counts[seen - 1] ?? 0);
}

/**
 * Cuts each task's curve at its question, and leaves out those asked before any probe. It takes either the recomputed
 * values or the submitter's own: by default, those of which there are more.
 */
export function probedTrack(asked: readonly Asked[], recomputed?: boolean): ProbedTrack {
  const curves = new Set(asked.map(({ curve }) => curve));
  const provenance = provenanceOf(curves, recomputed);
  const cutters = new Map(Array.from(curves, (curve) => [curve, cutterOf(curve, provenance)]));
  const tasks: ProbedTask[] = [];
  for (const { task, cluster, failed, score, curve, step = Infinity } of asked) {
    const seen = stepsUpTo(curve, step);
    const entropies = cutters.get(curve)?.(seen);
    if (entropies?.length) tasks.push({ task, cluster, failed, score, curve, seen, entropies });
  }
  return { tasks, provenance };
}

/** The entropy as it stood at the question. */
export const lastEntropy = ({ entropies }: ProbedTask): number => entropies.at(-1) ?? 0;
