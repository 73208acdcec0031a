import type { ReactNode } from "react";
import type { Method } from "@/lib/core/diagnosis";
import type { StoredDiagnosis } from "@/lib/local/pack";

const BY_RULE: Record<Exclude<Method, "opinion">, string> = {
  source: "Found by the turns that memory names as its source.",
  alignment: "Found by aligning memory with the turn that told the fact.",
  facts: "Found by looking for the fact's words.",
  probes: "Found by the harness's own questions to the agent.",
};

/** Which way a task's cause was found, so that a reader knows how far to trust it. */
export function HowFound({ diagnosis }: { diagnosis: StoredDiagnosis | null }): ReactNode {
  const fact = diagnosis?.facts[diagnosis.fact ?? -1];
  if (!diagnosis?.cause || !fact?.method) return null;
  const model = diagnosis.secondOpinion?.model ?? "a model";
  let how: string;
  if (fact.method === "opinion") {
    const isHeld = fact.inContext || fact.lifeline.held.length > 0;
    how = `Found by a second opinion: ${model} ${isHeld ? "quoted the entry that holds the fact" : "saw the fact in none of the likeliest entries"}.`;
  } else if (diagnosis.cause === "unknown") {
    if (!fact.doubtful) return null;
    how = "A second opinion from a model might settle it.";
  } else {
    how =
      BY_RULE[fact.method] + (fact.doubtful ? " The words leave room for error, and no model has confirmed it." : "");
  }
  return <p className="text-muted text-xs wrap-anywhere">{how}</p>;
}
