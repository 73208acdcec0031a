import { z } from "zod";
import { isObject, type Result, retrievedTexts, type Task, textOf } from "@/lib/core/bundle";
import { splitWords } from "@/lib/core/language/words";
import { mean } from "@/lib/core/stats";
import type { Grade, Grader } from "./grader";
import { spacedAsPython } from "./python-spaces";

const RECALLED_FROM = 0.4;
const RIGHT_FROM = 0.5;
const CODEQA_TRIM = `.,!?"'()[]{}:;`;
const DR_TRIM = `.,!?"'()`;

function trim(word: string, characters: string): string {
  let [start, end] = [0, word.length];
  while (start < end && characters.includes(word.charAt(start))) start++;
  while (start < end && characters.includes(word.charAt(end - 1))) end--;
  return word.slice(start, end);
}

/** MemGym's keyword rule: the share of a fact's long words that occur anywhere in a lower-cased text. */
export function keywordShare(fact: string, text: string, trimmed = CODEQA_TRIM): number {
  const words = splitWords(spacedAsPython(fact).toLowerCase());
  const searched = spacedAsPython(text);
  const long = words.map((word) => trim(word, trimmed)).filter((word) => [...word].length > 4);
  return mean((long.length ? long : words).map((word) => Number(searched.includes(word)))) ?? 0;
}

/** What a CodeQA key holds in a task's metadata. */
export const CodeQaRubric = z.object({
  questions: z.array(z.object({ id: z.string(), facts: z.array(z.string()) })),
  groundingFacts: z.array(z.object({ id: z.string(), text: z.string() })),
});
export type CodeQaRubric = z.infer<typeof CodeQaRubric>;

const rubricOf = ({ metadata }: Task): CodeQaRubric | undefined => CodeQaRubric.safeParse(metadata).data;
const shareOf = (outcomes: readonly boolean[]): number => mean(outcomes.map(Number)) ?? 0;

function byKeywords({ answer, recall, verdict }: Result, task: Task): Grade | null {
  const rubric = rubricOf(task);
  if (!rubric || !isObject(answer)) return null;
  const answers = new Map(Object.entries(answer).map(([id, text]) => [id, textOf(text).toLowerCase()]));
  const all = [...answers.values()].join(" ");
  const shares = new Map(rubric.groundingFacts.map(({ id, text }) => [id, keywordShare(text, all)]));
  const right = rubric.questions.map(({ id, facts }) => {
    const linked = rubric.groundingFacts.filter((fact) => facts.includes(fact.id));
    return shareOf(linked.map(({ text }) => keywordShare(text, answers.get(id) ?? "") >= RECALLED_FROM)) >= RIGHT_FROM;
  });
  const recalled = [...shares.values()].map((share) => share >= RECALLED_FROM);
  const measures = { score: shareOf(right), "fact-recall": shareOf(recalled) };
  if (!recall || recall.byKeywords) return { measures };
  // The file does not record its scoring mode, but under this rule each confidence is exactly the fact's share.
  // A judge can match shares of 0 and 1 by chance, so those prove nothing unless the outcome is the same too.
  const matches = recall.facts.every(({ id, confidence = -1 }) => Math.abs(confidence - (shares.get(id) ?? 2)) < 1e-9);
  const telling = recall.facts.some(({ confidence = 0 }) => !Number.isInteger(confidence));
  const same = verdict === measures.score && recall.facts.every((fact) => fact.recalled === (fact.confidence === 1));
  return recall.facts.length && matches && (telling || same) ? { measures } : null;
}

export const codeQaKeywords: Grader = { basis: "rule", usesGold: false, grade: byKeywords };

/** The sums over a judge's verdicts. A question of the key that has none is wrong. */
export const codeQaVerdicts: Grader = {
  basis: "upload",
  usesGold: false,
  grade({ recall }, task) {
    if (!recall) return null;
    const scores = new Map(recall.questions.map(({ id, score }) => [id, score]));
    const asked = rubricOf(task)?.questions ?? recall.questions;
    const measures: Grade["measures"] = {};
    if (scores.size) measures.score = shareOf(asked.map(({ id }) => (scores.get(id) ?? 0) >= RIGHT_FROM));
    if (recall.facts.length) measures["fact-recall"] = shareOf(recall.facts.map(({ recalled }) => recalled));
    return { measures };
  },
};

/** What a deep-research key holds in a task's metadata. Null stands for a required id that names no fact. */
export const DrRubric = z.object({
  requiredFacts: z.array(z.object({ text: z.string(), answer: z.string() }).nullable()),
});
export type DrRubric = z.infer<typeof DrRubric>;

/** The harness caps the total only after a point for an intermediate answer, so the result can exceed 1. */
export function noteRecall(notes: string, { requiredFacts }: DrRubric): number {
  if (!notes || requiredFacts.length === 0) return 0;
  const text = notes.toLowerCase();
  let points = 0;
  for (const fact of requiredFacts) {
    if (fact && keywordShare(fact.text, text, DR_TRIM) >= RECALLED_FROM) points++;
    if (fact?.answer && text.includes(fact.answer.toLowerCase())) points = Math.min(points + 1, requiredFacts.length);
  }
  return points / requiredFacts.length;
}

export const drNotes: Grader = {
  basis: "rule",
  usesGold: false,
  grade({ retrieved }, { metadata }) {
    const rubric = DrRubric.safeParse(metadata).data;
    if (!rubric || retrieved === undefined) return null;
    return { measures: { "fact-recall": noteRecall(retrievedTexts(retrieved).join("\n"), rubric) } };
  },
};
