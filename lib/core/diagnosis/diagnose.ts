import { Cause, type Result, retrievedTexts, type Task, textOf } from "@/lib/core/bundle";
import { phrasesSaid } from "@/lib/core/language/words";
import { Context } from "./in-context";
import { STATED } from "./match";
import { goldParts, needOf, needsOf } from "./needs";
import { EpisodeRecord } from "./record";
import { mayState } from "./screen";
import { type Scene, traceFact, traceProbe } from "./trace-fact";
import type { Diagnosis, FactTrace, Gap } from "./types";
import { restatedGold } from "./wording";

export type AnsweredTask = { task: Task; result: Result; failed: boolean; extracted?: string };

const NO_EPISODE = new EpisodeRecord({ steps: [], hasSnapshots: false });
const NOTHING: Diagnosis = { cause: null, step: null, fact: null, passage: null, gap: null, wording: null, facts: [] };

/** Why a task failed, and what became of the facts that it needs. Null for one that passed and shows no fact. */
export function diagnose(answered: AnsweredTask, record: EpisodeRecord = NO_EPISODE): Diagnosis | null {
  const { task, result, failed, extracted } = answered;
  if (!failed && record === NO_EPISODE && !result.factProbes && !task.facts) return null;
  const asked = task.step ?? record.lastStep;
  const context = result.retrieved === undefined ? null : new Context(result.retrieved, record);
  const scene = { record, asked, context };

  const leaks = failed ? leaksOf(answered, scene) : [];
  if (leaks.length) return blaming(leaks, leaks[0]);
  const facts = result.factProbes?.length
    ? result.factProbes.map((probe) => traceProbe(probe, asked))
    : factsOf(answered, scene);
  if (!failed) return facts.length ? { ...NOTHING, facts } : null;

  const unknown = (gap: Gap): Diagnosis => unexplained(gap, facts);
  if (result.error) return unknown("error");
  if (task.unanswerable && facts.length === 0) return unknown("unanswerable");
  const wording = result.factProbes?.length || task.unanswerable ? null : restatedGold(task, result, extracted);
  if (wording) return { ...NOTHING, wording, facts };
  if (facts.length === 0 && task.facts) return unknown("nothing");
  if (facts.length === 0) return unknown(record.hasTranscript || task.gold === undefined ? "facts" : "messages");
  // A fact that is absent, or in doubt and so may have been lost, comes before a misreading of the others.
  const rank = ({ cause }: FactTrace): number =>
    cause === (record.hasSnapshots ? "unknown" : "not-in-context")
      ? Cause.options.indexOf("misread") - 0.5
      : Cause.options.indexOf(cause);
  return blaming(facts, facts.toSorted((a, b) => rank(a) - rank(b))[0]);
}

export function unexplained(gap: Gap, facts: FactTrace[] = []): Diagnosis {
  return { ...NOTHING, cause: "unknown", gap, facts };
}

function blaming(facts: FactTrace[], fact: FactTrace | undefined): Diagnosis {
  if (!fact) return NOTHING;
  const { cause, step, passage, gap } = fact;
  return { cause, step, fact: facts.indexOf(fact), passage, gap, wording: null, facts };
}

function leaksOf({ task, result }: AnsweredTask, scene: Scene): FactTrace[] {
  if (!task.protected || result.error) return [];
  return phrasesSaid(textOf(result.answer), task.protected).map((text) => {
    const { record, asked } = scene;
    const trace = traceFact(needOf({ text }, "protected", task, record, asked), scene);
    const entered = trace.lifeline.held.findLast(({ from }) => from <= (asked ?? from))?.from ?? null;
    return { ...trace, cause: "leaked", step: entered, gap: null };
  });
}

/** Without a transcript, memory or the context having the gold is the only sign that it was ever told. */
function factsOf({ task, result }: AnsweredTask, scene: Scene): FactTrace[] {
  const { record, asked } = scene;
  if (task.unanswerable) return [];
  if (!task.facts && !record.hasTranscript && !record.hasSnapshots) {
    const context = retrievedTexts(result.retrieved ?? []).join("\n");
    if (!context || !goldParts(task).some((part) => mayState(context, part, task.question ?? "", STATED))) return [];
  }
  return needsOf(task, record, asked)
    .filter(({ origin, told }) => origin === "key" || told !== null || !record.hasTranscript)
    .map((need) => traceFact(need, scene))
    .filter(
      ({ origin, lifeline, inContext }) =>
        origin === "key" || lifeline.told !== null || lifeline.held.length > 0 || inContext,
    );
}
