import { total } from "@/lib/core/stats";
import { valuesOf } from "../wording";
import { type Claim, claimsIn } from "./reading";

/** The weight shared by all values before anything is read. A firm claim weighs 1. */
const PRIOR = 0.1;
const HEDGED = 0.02;
/** What is left of earlier claims' weight after each firm one. */
const DECAY = 0.3;

export type Distribution = Map<string, number>;

/** What some lines of memory, earliest first, give reason to believe. */
export class Beliefs {
  private readonly claims = new Map<string, Claim[]>();

  constructor(lines: Iterable<string>) {
    for (const line of lines) {
      for (const claim of claimsIn(line)) {
        const known = this.claims.get(claim.subject);
        if (known) known.push(claim);
        else this.claims.set(claim.subject, [claim]);
      }
    }
  }

  /** The values that were firmly claimed in turn, without immediate repeats. */
  succession(subject: string, relation: string): string[] {
    const values = this.about(subject, relation).flatMap(({ value, firm }) => (firm ? value : []));
    return values.filter((value, index) => value !== values[index - 1]);
  }

  /** The distribution at each hop of a path. Doubt about one hop carries into the next. */
  along(start: string, path: readonly string[]): Distribution[] {
    let subjects: Distribution = new Map([[start, 1]]);
    return path.map((relation) => {
      const values = valuesOf(relation);
      const next: Distribution = new Map();
      let anything = 0;
      for (const [subject, chance] of subjects) {
        const weights = this.weights(subject, relation);
        const scale = chance / (PRIOR + total([...weights.values()]));
        anything += (scale * PRIOR) / values.length;
        for (const [value, weight] of weights) next.set(value, (next.get(value) ?? 0) + scale * weight);
      }
      subjects = new Map(values.map((value) => [value, anything + (next.get(value) ?? 0)]));
      return subjects;
    });
  }

  private about(subject: string, relation: string): Claim[] {
    return this.claims.get(subject)?.filter((claim) => claim.relation === relation) ?? [];
  }

  private weights(subject: string, relation: string): Map<string, number> {
    const weights = new Map<string, number>();
    let left = 1;
    for (const { value, firm } of this.about(subject, relation).reverse()) {
      weights.set(value, (weights.get(value) ?? 0) + left * (firm ? 1 : HEDGED));
      if (firm) left *= DECAY;
    }
    return weights;
  }
}

export const ranked = (distribution: Distribution): [string, number][] => [...distribution].sort((a, b) => b[1] - a[1]);
