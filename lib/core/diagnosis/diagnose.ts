import { type Cause, type Result, retrievedTexts, type Task, textOf } from "@/lib/core/bundle";
import { flattened } from "@/lib/core/flattened";
import { phrasesSaid } from "@/lib/core/language/words";
import { nonAnswerIn } from "@/lib/core/scoring/outcome";
import { STATED } from "./comparison";
import { Context } from "./context";
import { fateOf } from "./fate";
import { goldParts, type Need, needOf, needsOf } from "./needs";
import { fateOfProbe } from "./probes";
import { EpisodeRecord } from "./record";
import type { OpinionOn } from "./second-opinion";
import type { Diagnosis, FactFate } from "./types";
import { unexplained } from "./unexplained";
import type { Scene } from "./whereabouts";
import { mayHave, termsOf } from "./words";

export type AnsweredTask = { task: Task; result: Result; failed: boolean; extracted?: string };

const NO_EPISODE = new EpisodeRecord({ steps: [], hasSnapshots: false });
const NOTHING: Diagnosis = { cause: null, step: null, fact: null, passage: null, gap: null, facts: [] };

/**
 * A task takes the first of these causes that any of its facts has. A fact in doubt may have been lost, so `unknown`
 * comes before `misread`, which says that every fact arrived.
 */
const ORDER: readonly Cause[] = [
  "leaked",
  "forgotten",
  "stale",
  "never-stored",
  "not-retrieved",
  "not-in-context",
  "unknown",
  "misread",
];

const firstInOrder = (facts: readonly FactFate[]): FactFate | undefined =>
  facts.toSorted((a, b) => ORDER.indexOf(a.cause) - ORDER.indexOf(b.cause))[0];

/** Why a task failed, and what became of the facts that it needs. Null for one that passed and shows no fact. */
export function diagnose(
  answered: AnsweredTask,
  record: EpisodeRecord = NO_EPISODE,
  opinionOn?: OpinionOn,
): Diagnosis | null {
  const { task, result, failed } = answered;
  if (!failed && record === NO_EPISODE && !result.factProbes && !task.facts) return null;
  const asked = task.step ?? record.lastStep;
  const context = result.retrieved === undefined ? null : new Context(result.retrieved, record);
  const scene = { record, question: task.question ?? "", asked, context, opinionOn };

  const leaks = failed ? leaksOf(answered, scene) : [];
  if (leaks.length) return blaming(leaks);
  const facts = result.factProbes?.length
    ? result.factProbes.map((probe) => fateOfProbe(probe, asked))
    : factsOf(answered, scene);
  if (!failed) return facts.length ? { ...NOTHING, facts } : null;
  // Some harnesses write the provider's error message as the answer. No reasoner read anything then.
  if (result.error || nonAnswerIn(result) === "error") return unexplained("error", facts);
  if (facts.length) return blaming(facts);
  if (task.unanswerable) return unexplained("unanswerable");
  if (task.facts) return unexplained("nothing");
  return unexplained(record.hasTranscript || task.gold === undefined ? "facts" : "messages");
}

function blaming(facts: FactFate[]): Diagnosis {
  const fact = firstInOrder(facts);
  if (!fact) return NOTHING;
  const { cause, step, passage, gap } = fact;
  return { cause, step, fact: facts.indexOf(fact), passage, gap, facts };
}

function leaksOf({ task, result }: AnsweredTask, { record, asked, question }: Scene): FactFate[] {
  if (!task.protected || result.error) return [];
  return phrasesSaid(textOf(result.answer), task.protected).map((text) => {
    const need = needOf({ text }, "protected", { task, record, asked, cited: [] });
    const context =
      record.hasSnapshots || result.retrieved === undefined ? null : new Context(result.retrieved, record);
    const fate = fateOf(need, { record, asked, question, context });
    const entered = fate.lifeline.held.findLast(({ from }) => from <= (asked ?? from))?.from ?? null;
    return { ...fate, cause: "leaked", step: entered, gap: null, doubtful: undefined, nearest: undefined };
  });
}

function factsOf({ task, result }: AnsweredTask, scene: Scene): FactFate[] {
  const { record, asked } = scene;
  if (task.unanswerable) return [];
  // Without a transcript, memory or the context having the gold is the only sign that it was ever told.
  if (!task.facts && !record.hasTranscript && !record.hasSnapshots) {
    const context = retrievedTexts(result.retrieved ?? []).join("\n");
    const searched = `${context}\n${scene.question}`;
    if (!context || !goldParts(task).some((part) => mayHave(searched, termsOf(part), STATED))) return [];
  }
  const needs = needsOf(task, record, asked).filter(
    ({ origin, told, cited }) => origin === "key" || cited || told !== null || !record.hasTranscript,
  );
  const fates = flattened(needs.map((need) => fatesOf(need, scene))).filter(
    ({ origin, lifeline, inContext }) =>
      origin === "key" || lifeline.told !== null || lifeline.held.length > 0 || inContext,
  );
  // Several items of a list may follow from the same turn.
  return fates.filter(
    (fate, at) => fate.origin !== "evidence" || fates.findIndex(({ text }) => text === fate.text) === at,
  );
}

/**
 * A fact that the cited turns do not state is followed through what they did tell. If all of that reached the reasoner,
 * memory did what the key asks. Otherwise the fact itself counts, where a nearby turn or memory states it.
 */
function fatesOf(need: Need, scene: Scene): FactFate[] {
  const own = fateOf(need, scene);
  if (need.premises.length === 0 || own.cause === "misread") return [own];
  const premises = need.premises.map((premise) => fateOf(premise, scene));
  if (premises.every(({ cause, doubtful }) => cause === "misread" && !doubtful)) return premises;
  return need.tellings.length > 0 || own.lifeline.held.length > 0 ? [own] : premises;
}
