import { type Amount, amountsIn, sameAmount } from "@/lib/core/language/amounts";
import { datesIn } from "@/lib/core/language/dates";
import { textBefore, without } from "./clauses";
import { conclusionIn } from "./final-answer";
import { areAlternatives } from "./guesses";
import { type Match, missed, quoted, stated, unsure } from "./verdict";

/** The amounts of a text, without the numbers in its dates. "Three years ago" is both a date and an amount. */
export function amountsBesideDates(text: string): Amount[] {
  const dates = datesIn(text).flatMap(({ start, end, relative }) =>
    relative ? [] : { start: start + Math.max(0, text.slice(start, end).indexOf(" ago")), end },
  );
  return amountsIn(without(text, dates));
}

/** "One of them" counts nothing, and "not three" is no claim of three. */
const isClaim = (text: string, { start, end }: Amount): boolean =>
  !/^one of\b/i.test(text.slice(start, end + 4)) && !/(?:\bnot|n['’]t|\bfrom) $/i.test(textBefore(text, start, 6));

/** An answer's own figure comes first, unless it works towards one: after "therefore" or "=", or in bold. */
function committed(text: string, amounts: readonly Amount[]): Amount | undefined {
  const conclusion = conclusionIn(text) ?? 0;
  const concluded = amounts.filter(({ start }) => start >= conclusion);
  const pool = concluded.length ? concluded : amounts;
  const [first] = pool;
  if (first && first.start < 8 && !/^ ?[-+×*/] /.test(text.slice(first.end, first.end + 3))) return first;
  const isResult = ({ start, end }: Amount): boolean =>
    /(?:= |total(?: of| is|:) )\W{0,3}$/i.test(textBefore(text, start, 14)) ||
    /^ (?:in )?total\b/.test(text.slice(end, end + 10));
  return pool.find(({ start }) => textBefore(text, start, 2) === "**") ?? pool.findLast(isResult) ?? first;
}

/** A gold in whole weeks or months is rounded, so "3 weeks and 1 day" gives its 3 weeks. */
function gives(said: Amount, wanted: Amount): boolean {
  const isRounded = said.unit?.measure === "time" && Math.abs(said.value - Math.round(said.value)) < 0.25;
  return (
    sameAmount(said, wanted) ||
    (isRounded && sameAmount({ ...said, value: Math.round(said.value), most: Math.round(said.most) }, wanted))
  );
}

/** To "How many dozen eggs?", whose gold is 20, "20 dozen" says 20 and not 240. */
export function inScaleAsked(text: string, question: string): string {
  const scale = /\bhow many (dozen|hundred|thousand|million|billion)\b/i.exec(question)?.[1];
  return scale ? text.replace(new RegExp(`(?<!\\ba )\\b${scale}\\b`, "gi"), " ".repeat(scale.length)) : text;
}

/** Null if the answer has no amount of the kind. */
export function matchAmount(wanted: Amount, text: string, question: string): Match | null {
  const all = amountsBesideDates(inScaleAsked(text, question)).filter((amount) => isClaim(text, amount));
  const asked = all.length > 1 ? amountsIn(question).filter((amount) => !sameAmount(amount, wanted)) : [];
  const own = all.filter((amount) => !asked.some((other) => sameAmount(amount, other)));
  const alike = own.filter(({ unit }) => unit?.measure === wanted.unit?.measure);
  // A bare count may be the gold's "3" days or the answer's "3", so either side may leave the unit out.
  const said = committed(text, wanted.unit && alike.length ? alike : own);
  if (!said) return null;
  const words = quoted(text, said);
  const others = own.filter((other) => other !== said && !sameAmount(other, said));
  const isListed = ({ start, end }: Amount): boolean =>
    /^[,;]\s+$/.test(text.slice(said.end, start)) && !/^ \w/.test(text.slice(end, end + 2));
  const rival = others.find((other) => areAlternatives(text, said, other) || isListed(other));
  if (gives(said, wanted) && !rival) return stated(`The answer's figure, ${words}, is the gold's.`, [said]);
  if (rival || sameAmount(wanted, said))
    return missed(
      "vague",
      "The answer offers more than one figure, and does not choose.",
      rival ? [said, rival] : [said],
    );
  const parts = wanted.unit ? alike : own;
  const isSum =
    parts.length === 2 && / and /.test(question) && parts.reduce((sum, { value }) => sum + value, 0) === wanted.value;
  if (isSum) return stated("The answer's two figures add up to the gold's.", parts);
  const wrong = missed("wrong", `The answer's figure, ${words}, is not the gold's.`, [said]);
  return others.some((other) => sameAmount(other, wanted)) ? unsure(wrong) : wrong;
}
