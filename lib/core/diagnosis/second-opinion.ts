import type { Sentence } from "@/lib/core/language/sentences";
import { distinct } from "./fact-words";
import type { Finding } from "./holds";
import type { Need } from "./needs";
import { termsOfTurn } from "./record";
import type { Statement, Stay, Store } from "./store";
import type { Term } from "./words";

/** A fact that words could not settle, as plain data for a model to read. */
export type Doubt = {
  question: string;
  fact: string;
  /** The turns that told it, each as "Speaker: words". */
  tellings: { step: number; text: string }[];
  /** The passages most likely to hold it. `entry` numbers them from "1", and `step` is when each was stored. */
  candidates: { entry: string; step: number | null; text: string }[];
};

/** The candidate that holds the fact, with words quoted from its text; or that none does. */
export type Opinion = { entry: string; quote: string } | "none";

/** Looks an opinion up, and calls no model. Undefined where there is none. */
export type OpinionOn = (doubt: Doubt) => Opinion | undefined;

const MOST_CANDIDATES = 12;
const LONGEST_TURN = 1000;

export type Candidate<Kept extends Stay> = { sentence: Sentence; stay: Kept };

/** The statements most likely to hold a fact: those that `locate` ranks best, and those that share its rarer words. */
export function shortList<Kept extends Stay>(
  need: Need,
  findings: readonly Finding<Kept>[],
  store: Store<Kept>,
  asked: number,
): Candidate<Kept>[] {
  const scores = new Map<Statement<Kept>, number>();
  const raise = (statement: Statement<Kept>, by: number): void =>
    void scores.set(statement, (scores.get(statement) ?? 0) + by);
  const credit = (terms: readonly Term[], weight: number): void => {
    for (const term of distinct(terms).filter(({ kind }) => kind !== "date"))
      for (const statement of store.index.having(term))
        raise(statement, (weight * store.index.rarity(term) ** 2) / Math.sqrt(terms.length));
  };
  const tellings = [need, ...need.premises].flatMap((one) => one.tellings);
  credit(need.words.detail, 2);
  credit(need.words.topic, 1.5);
  for (const { turn } of tellings) credit(termsOfTurn(turn), 1);
  for (const step of new Set(tellings.length ? tellings.map((said) => said.step) : [need.told ?? []].flat()))
    for (const statement of store.storedFrom(step)) raise(statement, 0.8);
  const held = new Set(findings.flatMap(({ holds, sentence }) => (holds === "no" ? [] : sentence)));
  const rank = ([{ sentence }, score]: [Statement<Kept>, number]): number => score + Number(held.has(sentence));
  return [...scores]
    .sort((a, b) => rank(b) - rank(a))
    .flatMap(([{ sentence, stays }]) => {
      const stay = stays.findLast(({ from }) => from === null || from <= asked);
      return stay ? { sentence, stay } : [];
    })
    .slice(0, MOST_CANDIDATES);
}

export function doubtOf(question: string, need: Need, candidates: readonly Candidate<Stay>[]): Doubt {
  return {
    question,
    fact: need.words.text,
    tellings: [need, ...need.premises]
      .flatMap((one) => one.tellings)
      .map(({ step, sentence: { lead }, turn }) => {
        const words = turn.said.map(({ sentence }) => sentence.text).join(" ");
        return { step, text: `${lead ? `${lead}: ` : ""}${words}`.slice(0, LONGEST_TURN) };
      }),
    candidates: candidates.map(({ sentence, stay }, at) => ({
      entry: String(at + 1),
      step: stay.from,
      text: sentence.text,
    })),
  };
}
