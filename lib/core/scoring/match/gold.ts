import type { Task } from "@/lib/core/bundle";
import { type Amount, mayHoldAmount } from "@/lib/core/language/amounts";
import type { Days } from "@/lib/core/language/calendar";
import { datesIn, mayHoldDate } from "@/lib/core/language/dates";
import { termsOf } from "@/lib/core/language/terms";
import { amountsBesideDates, inScaleAsked } from "./amount";
import { sentencesIn, textAt, without } from "./clauses";
import { polarityOf } from "./yes-or-no";

/** What a gold asks for decides how it is compared. */
export type Gold = { text: string } & (
  | { kind: "yes-or-no"; yes: boolean }
  | { kind: "date"; days: Days }
  | { kind: "amount"; amount: Amount }
  | { kind: "words" }
);

const NOT_FREE_TEXT = new Set(["choice", "sequence", "attributes", "privacy", "reward", "call", "support", "mem1"]);
const ALSO_ACCEPTED =
  /^(.{1,300}?)\. ([^.]{1,200}?)(?: \([^()]{0,80}\))? (?:is|are) also (?:acceptable|accepted|correct)/;
/** "World Health Organization (WHO)" and "couch (or sofa)" each accept what is in the bracket. */
const OTHER_NAME = /^[^()]{1,80} \((?:or )?((?<=\(or )[^()]{1,60}|[A-Z]{2,8})\)$/;
const RANGE = /^.{0,40}\bfrom (\d+) \w+ to/;
const ASKS_WHEN = /^\W{0,3}(?:since |until )?when\b|\b(?:what|which) (?:year|month|date|day)\b/i;
const ASKS_AMOUNT =
  /\bhow (?:many|much|long|old|far)\b|\bwhat (?:is|was) the (?:total|number|amount|average|difference)/i;
const ROUGHLY = /\b(?:since|around|approximately|roughly|nearly|almost|between|times|old|ago)\b/gi;

/** The answers that a task accepts. None if it is not answered in free text. */
export function acceptedBy({ gold, options, protected: secrets, grader }: Task): string[] {
  if (gold === undefined || options || secrets || (grader && NOT_FREE_TEXT.has(grader))) return [];
  const accepted: string[] = [];
  for (const one of Array.isArray(gold) ? gold : [gold]) {
    const text = typeof one === "object" ? "" : String(one).trim();
    const both = text.includes(" also ") ? ALSO_ACCEPTED.exec(text)?.slice(1) : undefined;
    if (both) accepted.push(...both.map((part) => part.replace(RANGE, "$1 to")));
    else if (text) accepted.push(text, ...(text.endsWith(")") ? (OTHER_NAME.exec(text)?.slice(1) ?? []) : []));
  }
  return accepted;
}

/** How many words a text has besides the figure in it. */
const wordsBeside = (text: string, figure: { start: number; end: number }): number =>
  termsOf(without(text, [figure]).replace(ROUGHLY, "")).length;

export function readGold(text: string, question: string): Gold {
  const yes = polarityOf(text, question);
  if (yes !== null) return { kind: "yes-or-no", text, yes };
  if (!mayHoldAmount(text) && !mayHoldDate(text)) return { kind: "words", text };
  // What follows a figure's own sentence or clause only explains it.
  const [first = { start: 0, end: text.length }] = sentencesIn(text);
  const head = textAt(text, first).replace(/;.*|(?<=.) \(.*/, "");
  const [date, ...otherDates] = datesIn(head).filter(({ days }) => days);
  const asksAmount = ASKS_AMOUNT.test(question);
  if (date?.days && !otherDates.length) {
    const isYearOrCount = asksAmount && /^\d{4}$/.test(head) && !/how long/i.test(question);
    if (!isYearOrCount && wordsBeside(head, date) <= (ASKS_WHEN.test(question) ? 3 : 0))
      return { kind: "date", text, days: date.days };
  }
  const counted = asksAmount ? inScaleAsked(head.replace(/^.*\btotal of /, ""), question) : head;
  const [amount, ...otherAmounts] = amountsBesideDates(counted);
  const isAmount = amount && !otherAmounts.length && (asksAmount || wordsBeside(head, amount) === 0);
  return isAmount ? { kind: "amount", text, amount } : { kind: "words", text };
}
