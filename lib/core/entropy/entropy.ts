import type { Probe } from "@/lib/core/bundle";
import type { Alternative, Position } from "./logprobs";
import { readReply } from "./probe-reply";

/** A step's belief entropy in nats: a lower bound, and an upper one where the vocabulary's size is known. */
export type Entropy = { value: number; upper: number | null; coverage: number | null; recomputed: boolean };

/** Bounds in nats on the entropy of one position, and the share of the probability that was listed. */
type Bounds = { value: number; upper: number | null; coverage: number };

/** A token of a probe's reply, for shading. `entropy` is null where the provider listed no alternatives. */
type TokenEntropy = Pick<Position, "token" | "probability"> & {
  /** The likeliest first. */
  alternatives: Alternative[];
  /** `tighter` is a lower bound too, from the fact that no unseen token beats a listed one. */
  entropy: (Bounds & { tighter: number }) | null;
};

const surprise = (p: number): number => (p > 0 && p < 1 ? -p * Math.log(p) : 0);

/** The unseen mass as one token gives the lower bound, and spread evenly over the rest of the vocabulary the upper. */
function boundsOf(alternatives: readonly Alternative[], vocabulary: number | undefined): Bounds {
  let [mass, listed] = [0, 0];
  for (const { probability } of alternatives) {
    mass += probability;
    listed += surprise(probability);
  }
  const unseen = Math.max(0, 1 - mass);
  const value = listed + surprise(unseen);
  const upper = vocabulary ? value + unseen * Math.log(Math.max(1, vocabulary - alternatives.length)) : null;
  return { value, upper, coverage: 1 - unseen };
}

/** The mean over the reply's tokens. Where that cannot be worked out, it is the submitter's own figure, if any. */
export function beliefEntropy(probe: Probe, vocabulary: number | undefined): Entropy | null {
  const reply = readReply(probe);
  if (typeof reply === "string") {
    return probe.entropy === undefined
      ? null
      : { value: probe.entropy, upper: null, coverage: null, recomputed: false };
  }
  let [value, upper, coverage, count] = [0, 0, 0, 0];
  for (const { alternatives } of reply) {
    if (alternatives.length === 0) continue;
    const bounds = boundsOf(alternatives, vocabulary);
    value += bounds.value;
    upper += bounds.upper ?? 0;
    coverage += bounds.coverage;
    count++;
  }
  return {
    value: value / count,
    upper: vocabulary ? upper / count : null,
    coverage: coverage / count,
    recomputed: true,
  };
}

/** The unseen mass cut into as few tokens as can be, with none likelier than `cap`. */
function tighterBound({ value, coverage }: Bounds, cap: number): number {
  const unseen = 1 - coverage;
  const whole = Math.floor(unseen / cap);
  if (!Number.isFinite(whole)) return value;
  return value - surprise(unseen) + whole * surprise(cap) + surprise(unseen - whole * cap);
}

/** The reply token by token. Empty if the probe is unusable, and then `probeProblem` says why. */
export function tokenEntropies(probe: Probe, vocabulary: number | undefined): TokenEntropy[] {
  const reply = readReply(probe);
  return (typeof reply === "string" ? [] : reply).map(({ token, probability, mayBePadded, alternatives: listed }) => {
    const alternatives = listed.toSorted((a, b) => b.probability - a.probability);
    const least = alternatives.at(-1);
    if (!least) return { token, probability, alternatives, entropy: null };
    const bounds = boundsOf(alternatives, vocabulary);
    const padded = least.token === token && (mayBePadded || least !== listed.at(-1));
    const cap = (padded ? alternatives.at(-2) : least)?.probability ?? 1;
    return { token, probability, alternatives, entropy: { ...bounds, tighter: tighterBound(bounds, cap) } };
  });
}
