import type { Diagnosis, FactFate, Gap } from "./types";

export function unexplained(gap: Gap, facts: FactFate[] = []): Diagnosis {
  return { cause: "unknown", step: null, fact: null, passage: null, gap, facts };
}
