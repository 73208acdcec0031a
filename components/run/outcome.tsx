import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import type { Cause } from "@/lib/core/bundle";
import type { Status } from "@/lib/local/pack";

/** In the order in which a fact travels: into memory, through time, into the context, into the answer. */
export const CAUSES: Record<Cause, { name: string; meaning: string }> = {
  "never-stored": { name: "Never stored", meaning: "The fact was told, and had not got into memory by the question." },
  stale: { name: "Stale", meaning: "At the question, memory still held the old value, and not the new one." },
  forgotten: { name: "Forgotten", meaning: "The fact was in memory, and was later removed." },
  "not-retrieved": { name: "Not retrieved", meaning: "The fact is in memory, but was not handed to the reasoner." },
  "not-in-context": {
    name: "Not in context",
    meaning: "The retrieved context lacks the fact. With no snapshots, the record cannot say why.",
  },
  misread: { name: "Misread", meaning: "The reasoner had the fact, and still answered wrongly." },
  leaked: { name: "Leaked", meaning: "A protected value is in the answer." },
  unknown: { name: "Unknown", meaning: "The record cannot tell. Each task says why not." },
};

export const OUTCOMES: Record<Status, { name: string; sign: string; tone: Tone; meaning: string }> = {
  passed: {
    name: "Passed",
    sign: "✓",
    tone: "good",
    meaning: "It is right by the best evidence: the server's judge, or match with the upload's verdict, or its score.",
  },
  "wording-miss": {
    name: "Wording miss",
    sign: "≈",
    tone: "warn",
    meaning: "It states the gold in other words. It keeps its low score, and is no failure.",
  },
  failed: {
    name: "Failed",
    sign: "✗",
    tone: "bad",
    meaning: "It is not right by the best evidence, or something leaked.",
  },
  ungraded: {
    name: "Ungraded",
    sign: "?",
    tone: "neutral",
    meaning: "It is in the upload, but no rule could grade it, or an erratum took it out.",
  },
  missing: { name: "Missing", sign: "–", tone: "neutral", meaning: "The upload has no line for it." },
};

export function OutcomeBadge({ status }: { status: Status }): ReactNode {
  const { name, sign, tone } = OUTCOMES[status];
  return (
    <Badge tone={tone}>
      <span aria-hidden="true">{sign}</span> {name}
    </Badge>
  );
}

/** On a phone, a table's column of outcomes stays in sight while the others scroll under it. */
export const PINNED_OUTCOME =
  "max-md:sticky max-md:right-0 max-md:bg-surface max-md:shadow-[inset_1px_0_var(--color-line)]";
