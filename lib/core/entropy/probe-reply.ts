import { isObject, type Probe } from "@/lib/core/bundle";
import { type Position, positionsOf } from "./logprobs";

/** Why a probe's log-probabilities give no entropy, in words for the run's owner. */
export const PROBE_PROBLEMS = {
  "no-tokens": "It holds no tokens in any shape of log-probabilities that Memboard knows.",
  "no-alternatives": "Its tokens list no alternatives. Ask the provider for top_logprobs.",
  "raw-logits": "Its values are not those of a distribution, and look like raw logits. Ask for log-probabilities.",
  collapsed: "Every token has all of the probability, so the values were taken after sampling. Ask for the raw ones.",
  echo: "It echoes the prompt, and nothing tells where the reply starts. Turn echo off, or give the reply as its text.",
} as const;
type ProbeProblem = keyof typeof PROBE_PROBLEMS;

/** Rounding puts the listed mass a little over 1: by half a percent, if log-probabilities keep two decimals. */
const MOST_MASS = 1.01;

function isDistribution({ alternatives }: Position): boolean {
  let mass = 0;
  for (const { probability } of alternatives) mass += probability > 0 ? probability : Infinity;
  return mass <= MOST_MASS;
}

const isCertain = ({ alternatives: [first, second] }: Position): boolean => first?.probability === 1 && !second;

/** An echoed prompt opens with a token that has no probability. The reply is the tail that usage or the text names. */
function withoutEcho(positions: Position[], { logprobs, text }: Probe): Position[] | null {
  const [first] = positions;
  if (!first || first.probability !== null || first.alternatives.length > 0) return positions;
  if (!positions.some(({ mayBePadded }) => mayBePadded)) return positions;
  const generated = isObject(logprobs) && isObject(logprobs.usage) ? logprobs.usage.completion_tokens : undefined;
  if (typeof generated === "number" && generated > 0) return positions.slice(-generated);
  const reply = text?.trim() ?? "";
  let tail = "";
  for (let start = positions.length - 1; start > 0 && reply; start--) {
    tail = `${positions[start]?.token}${tail}`;
    if (tail.trimStart().length >= reply.length && tail.trim() === reply) return positions.slice(start);
    if (tail.length > 2 * reply.length + 100) break;
  }
  return null;
}

/** The tokens of a probe's reply, or why they cannot be used. */
export function readReply(probe: Probe): Position[] | ProbeProblem {
  const positions = withoutEcho(positionsOf(probe.logprobs), probe);
  if (!positions) return "echo";
  if (positions.length === 0) return "no-tokens";
  const listing = positions.filter(({ alternatives }) => alternatives.length > 0);
  if (listing.length === 0) return "no-alternatives";
  if (!listing.every(isDistribution)) return "raw-logits";
  return listing.every((position) => position.mayBeFiltered && isCertain(position)) ? "collapsed" : positions;
}

/** Null if the probe's log-probabilities are usable, or if it states only an entropy. */
export function probeProblem(probe: Probe): ProbeProblem | null {
  if ((probe.logprobs ?? null) === null && probe.entropy !== undefined) return null;
  const reply = readReply(probe);
  return typeof reply === "string" ? reply : null;
}
