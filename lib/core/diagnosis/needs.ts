import { type Fact, isObject, type Task, textOf } from "@/lib/core/bundle";
import { isOnTopic, type Match, matchesIn, passageOf, weighIn } from "./match";
import type { EpisodeRecord, Said } from "./record";
import { apartFrom, type Sought, soughtOf } from "./sought";
import type { FactTrace, Passage } from "./types";

/** A fact that a task needs, with where it was told. */
export type Need = {
  sought: Sought;
  replaced: Sought | null;
  origin: FactTrace["origin"];
  told: number | null;
  telling: Passage | null;
  /** The key's own session words it like somebody else's fact, so memory may too. */
  toldOfAnother: boolean;
};

/** The gold's wordings, of which any is right. A choice's letter stands for its option. */
export function acceptedAnswers({ gold, options }: Task): string[] {
  const answers = (Array.isArray(gold) ? gold : [gold]).map(textOf).filter(Boolean);
  return answers.map(
    (answer) => (/^\(?[A-Z]\)?$/.test(answer) && options?.[answer.replace("(", "").charCodeAt(0) - 65]) || answer,
  );
}

export function needOf(
  fact: Fact,
  origin: Need["origin"],
  task: Task,
  record: EpisodeRecord,
  asked: number | null,
): Need {
  const [question, subject] = origin === "protected" ? [] : [task.question, fact.subject];
  const whole = soughtOf(fact.text, {
    question,
    subject,
    gold: origin === "key" ? acceptedAnswers(task).join("\n") : "",
  });
  const match = tellingOf(whole, fact.step, task.evidence ?? [], record, asked);
  const telling = match ? passageOf(match, { source: "transcript", step: match.item.step, entry: null }) : null;
  const told = fact.step ?? telling?.step ?? null;
  const need = { sought: whole, replaced: null, origin, told, telling, toldOfAnother: match?.anothers ?? false };
  if (fact.replaces === undefined) return need;
  const old = soughtOf(fact.replaces, { question, subject });
  return { ...need, sought: apartFrom(whole, old), replaced: apartFrom(old, whole) };
}

/** What could stand for the facts where the key names none. */
export function goldParts(task: Task): string[] {
  const { gold, question, required = [] } = task;
  if (gold === undefined) return required.filter((text) => !question?.includes(text));
  return isObject(gold)
    ? Object.values(gold).map((value) => textOf(Array.isArray(value) ? value[0] : value))
    : acceptedAnswers(task);
}

/** The key's facts, or else the parts of the gold, which count only if they were told. */
export function needsOf(task: Task, record: EpisodeRecord, asked: number | null): Need[] {
  if (task.facts) return task.facts.map((fact) => needOf(fact, "key", task, record, asked));
  const needs = goldParts(task).map((text) => needOf({ text }, "gold", task, record, asked));
  const areAlternatives = Array.isArray(task.gold) && task.grader !== "sequence";
  const told = needs.find((need) => need.told !== null);
  return areAlternatives && told ? [told] : needs;
}

function tellingOf(
  sought: Sought,
  step: number | undefined,
  evidence: string[],
  record: EpisodeRecord,
  asked: number | null,
): Pick<Match<Said>, "item" | "marks" | "anothers"> | undefined {
  if (!record.hasTranscript) return undefined;
  const corpus = record.transcript(step);
  const search = { weigh: weighIn(corpus), isName: record.isName };
  const cited = ({ turn }: Said): boolean => turn !== undefined && evidence.includes(turn);
  const item = step === undefined ? undefined : corpus.items.find(cited);
  if (item) return matchesIn(corpus, sought, search, cited)[0] ?? { item, marks: [], anothers: false };

  const matches = matchesIn(corpus, sought, search, (said) => said.step <= (step ?? asked ?? Infinity)).filter(
    (match) => step !== undefined || (match.sure && isOnTopic(sought, match)),
  );
  const [best] = matches;
  const first = matches
    .filter(
      ({ value, context, anothers }) =>
        best && anothers === best.anothers && value >= best.value - 0.1 && (context > 0 || best.context === 0),
    )
    .sort((a, b) => a.item.step - b.item.step)[0];
  return matches.find((found) => cited(found.item)) ?? first;
}
