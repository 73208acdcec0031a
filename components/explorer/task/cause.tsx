import type { ReactNode } from "react";
import { CAUSES, OUTCOMES } from "@/components/run/outcome";
import { countOf } from "@/components/ui/format";
import { type Diagnosis, type FactFate, GAPS, type Gap } from "@/lib/core/diagnosis";
import type { TaskDetail } from "@/lib/local/pack";
import { shortened } from "@/lib/site/explorer/ends";
import type { Noun } from "@/lib/site/explorer/noun";
import { ViewLink } from "../position";

/** `linked` is false where there is no step to go to. */
export type StepLinks = { noun: Noun; linked: boolean };

const quoted = (text: string): string => `“${shortened(text, 110)}”`;

export function Where({ step, noun, linked }: StepLinks & { step: number }): ReactNode {
  if (!linked) return `${noun} ${step}`;
  return (
    <ViewLink to={{ step }} className="link whitespace-nowrap">
      {noun} {step}
    </ViewLink>
  );
}

function sentenceOf({ cause, step }: Diagnosis, fact: FactFate, links: StepLinks): ReactNode {
  const { text, replaces, origin, lifeline, inContext, nearest } = fact;
  const what = origin === "evidence" ? "Something that the answer rests on" : quoted(text);
  const at = (word: string, step: number | null): ReactNode =>
    step !== null && (
      <>
        {` ${word} `}
        <Where step={step} {...links} />
      </>
    );
  const told = (
    <>
      {what} was told{at("in", lifeline.told)}
    </>
  );
  if (origin === "probe") {
    if (cause === "never-stored") return <>{told}. Asked for it right afterwards, the agent did not have it.</>;
    if (cause === "not-retrieved") return <>{told}. The agent had it right afterwards, but not at the question.</>;
    return "Asked for each needed fact, the agent had them all, and still answered wrongly.";
  }
  const late = lifeline.held.find(({ from }) => from > (lifeline.asked ?? Infinity));
  const reachedLate = late && <>reached memory only{at("in", late.from)}, after the question</>;
  switch (cause) {
    case "forgotten":
      return (
        <>
          {told} and stored, then dropped from memory{at("in", step)}.
        </>
      );
    case "stale":
      return (
        <>
          {told}, but memory kept {replaces ? quoted(replaces) : "the older value"}.
          {reachedLate && <> The new value {reachedLate}.</>}
        </>
      );
    case "never-stored":
      if (reachedLate)
        return (
          <>
            {told}, and {reachedLate}.
          </>
        );
      if (nearest?.sameEvent) return <>{told}. Memory stored the event, but without this detail.</>;
      return <>{told}, and never got into memory.</>;
    case "not-retrieved":
      return (
        <>
          {what} was in memory{at("since", step)}, but was not retrieved for this question.
        </>
      );
    case "not-in-context":
      if (nearest?.sameEvent) return <>{told}. The event was retrieved, but without this detail.</>;
      return <>{told}, but is not in what was retrieved. Without snapshots, the record cannot say why.</>;
    case "leaked":
      return (
        <>
          The answer gives away {quoted(text)}
          {step !== null && ", which entered memory"}
          {at("in", step)}.
        </>
      );
    default:
      return (
        <>
          {origin === "evidence" ? "All that the answer rests on" : what} was in{" "}
          {inContext ? "the reasoner's context" : "memory"}, and the answer is still wrong.
        </>
      );
  }
}

/** With these gaps, a fuller record would name no cause either. */
const NOTHING_TO_TRACE: readonly Gap[] = ["error", "unanswerable", "nothing"];

/** Why a task has its outcome, in a plain sentence. */
export function CauseSentence({ task, ...links }: StepLinks & { task: TaskDetail }): ReactNode {
  const { status, diagnosis, result } = task;
  const failedChecks = result?.checks?.filter(({ passed, counts }) => !passed && counts !== false) ?? [];
  if (status === "passed") return null;
  if (status !== "failed" || !diagnosis?.cause) return OUTCOMES[status].meaning;
  const fact = diagnosis.facts[diagnosis.fact ?? -1];
  if (diagnosis.cause !== "unknown") return fact ? sentenceOf(diagnosis, fact, links) : CAUSES[diagnosis.cause].meaning;
  if (failedChecks.length > 0 && diagnosis.facts.length === 0 && !result?.error) {
    const names = shortened(
      failedChecks
        .slice(0, 3)
        .map(({ name }) => name)
        .join(", "),
      200,
    );
    return (
      <>
        It failed {countOf(failedChecks.length, "check")}: {names}
        {failedChecks.length > 3 && " and more"}. The field <code>facts</code> would tell whether memory was at fault.
      </>
    );
  }
  if (!diagnosis.gap) return "The record cannot tell.";
  const { reason, field } = GAPS[diagnosis.gap];
  if (NOTHING_TO_TRACE.includes(diagnosis.gap)) return reason;
  return (
    <>
      {reason} The field <code>{field}</code> would tell.
    </>
  );
}
