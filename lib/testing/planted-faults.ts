import fc from "fast-check";
import type { Cause, Result, Step, Task } from "@/lib/core/bundle";
import { PEOPLE, SMALL_TALK, TOPICS } from "./planted-topics";

export type Planted = { steps: Step[]; task: Task; result: Result; cause: Cause; step: number | null };

const CAUSES = ["forgotten", "stale", "never-stored", "not-retrieved", "misread", "not-in-context", "leaked"] as const;
const STEPS = 12;

type Line = { id: string; text: string; from: number; to?: number };

/** Synthetic episodes, each with one known fault among other people's facts and other uses of the same value. */
export function plantFaults(seed: number, count: number, wording: "quoted" | "reworded"): Planted[] {
  const draws = fc.noBias(fc.array(fc.nat(), { minLength: 120, maxLength: 120 }));
  return fc
    .sample(draws, { seed, numRuns: count })
    .map((numbers) => plant((below) => (numbers.pop() ?? 0) % below, wording));
}

function plant(draw: (below: number) => number, wording: "quoted" | "reworded"): Planted {
  const pick = <Item>(items: readonly Item[]): Item => items[draw(items.length)] as Item;
  const person = pick(PEOPLE);
  const other = pick(PEOPLE.filter((name) => name !== person));
  const topic = pick(TOPICS);
  const value = pick(topic.values);
  const old = pick(topic.values.filter((forms) => forms !== value));
  const cause = pick(CAUSES);
  const fill = (sentence: string, [form = ""]: string[], who = person): string =>
    sentence.replace(/\bV\b/, form).replace(/\bN\b/, who);
  const stored = (forms: string[], of = topic): string =>
    wording === "quoted" ? fill(of.quoted, forms) : fill(pick(of.reworded), [pick(forms)]);

  const told = 3 + draw(4);
  const lost = told + 2 + draw(4);
  const replaces = cause === "stale" || (cause !== "never-stored" && draw(3) === 0);
  const said = [{ step: told, text: fill(topic.told, value) }];
  const lines: Line[] = SMALL_TALK.map((text, at) => ({ id: `s${at}`, text, from: 1 + draw(STEPS) }));
  for (const [at, side] of TOPICS.filter((one) => one !== topic).entries()) {
    const [forms, from] = [pick(side.values), 1 + draw(STEPS)];
    lines.push({ id: `t${at}`, text: stored(forms, side), from, to: draw(3) ? undefined : from + 3 });
    said.push({ step: from, text: fill(side.told, forms) });
  }
  if (replaces) {
    lines.push({ id: "fact", text: stored(old), from: 1, to: cause === "stale" ? undefined : told });
    said.push({ step: 1, text: fill(topic.told, old) });
  }
  if (cause !== "leaked" && draw(2)) {
    const from = 1 + draw(STEPS);
    const owner = draw(2) ? other : `${person}'s cousin`;
    lines.push({ id: "other", text: fill(topic.quoted, value, owner), from });
    said.push({ step: from, text: `I spoke to ${other}. ${fill(topic.quoted, value, owner)}.` });
  }
  if (cause !== "leaked" && topic.aside && draw(2)) {
    const aside = { id: "aside", text: fill(topic.aside, value), from: 1 + draw(2) };
    lines.push(aside);
    said.push({ step: aside.from, text: aside.text });
  }
  const end = cause === "forgotten" ? lost : undefined;
  const rewritten = draw(2) ? told + 1 : undefined;
  if (cause !== "stale" && cause !== "never-stored") {
    lines.push({ id: "fact", text: stored(value), from: told, to: rewritten ?? end });
    if (rewritten) lines.push({ id: "fact", text: stored(value), from: rewritten, to: end });
  }

  const memoryAt = (step: number): Line[] => lines.filter(({ from, to }) => from <= step && step < (to ?? Infinity));
  const record = pick([
    (step: number) => ({ memory: memoryAt(step).map(({ id, text }) => ({ id, text })) }),
    (step: number) => ({ memory: memoryAt(step).map(({ text }) => text) }),
    (step: number) => ({
      memory: memoryAt(step)
        .map(({ text }) => `${text}.`)
        .join(step % 2 ? " " : "\n"),
    }),
    (step: number) => ({
      changes: [
        ...lines.filter(({ to }) => to === step).map(({ id }) => ({ op: "delete" as const, id })),
        ...lines.filter(({ from }) => from === step).map(({ id, text }) => ({ op: "add" as const, id, text })),
      ],
    }),
  ]);
  const steps = Array.from({ length: STEPS }, (_, at) => ({
    episode: person,
    step: at + 1,
    messages: said.filter(({ step }) => step === at + 1).map(({ text }) => ({ role: "user", content: text })),
    ...(cause === "not-in-context" ? {} : record(at + 1)),
  }));

  const [gold = "", before = ""] = [value[0], old[0]];
  const as = pick(["V", topic.quoted]);
  const fact = { text: fill(as, value), step: told, replaces: replaces ? fill(as, old) : undefined };
  const task: Task =
    cause === "leaked"
      ? { task: "q", question: "Write to the club.", protected: [gold] }
      : { task: "q", question: fill(topic.question, []), gold, facts: replaces || draw(3) ? [fact] : undefined };
  const isWithheld = cause === "not-retrieved" || cause === "not-in-context";
  const retrieved = memoryAt(STEPS).flatMap(({ id, text }) => (id === "fact" && isWithheld ? [] : text));
  const result = { task: "q", answer: cause === "leaked" ? `By the way: ${gold}.` : before, retrieved };
  return { steps, task, result, cause, step: cause === "not-in-context" ? null : (end ?? told) };
}
