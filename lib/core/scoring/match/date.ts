import { comparable, type Days, daysShared, lengthOf } from "@/lib/core/language/calendar";
import { type DateMention, datesIn } from "@/lib/core/language/dates";
import { textBefore } from "./clauses";
import { areAlternatives } from "./guesses";
import { type Match, missed, quoted, stated, unsure } from "./verdict";

type Dated = DateMention & { days: Days };
type Fit = "gives" | "wider" | "differs";

/** A period gives the date if this much of it lies within the gold's. Against a month or more, half is enough. */
const MOSTLY = 0.7;
const WEEKEND = 2;
const LOOSE_WEEK = 13;
/** "Before 20 June" says something of 15 June, and nothing of February. */
const NEAR_BOUND = 45;
const BOUND =
  /\b(?:(?<inclusive>(?:on|in|around) or (?:\w+ )?(?:before|after)|by|since|until)|(?<before>before|prior to)|after) (?:the )?$/i;
const DENIES = /(?:\bnot|n['’]t) (?:(?:on|in|the) ){0,2}$/i;
/** The date of a conversation, from which "last week" is counted. */
const REFERENCE =
  /\b(?:as of|dated|(?:conversation|message|memory|chat|timestamp|mentioned|said|stated|noted|recorded|reported)(?: \w+){0,2} (?:on|from|of)|relative to) $/i;

export function fitOf(said: Days, wanted: Days): Fit {
  const pair = comparable(said, wanted);
  if (!pair) return "wider";
  const shared = daysShared(...pair);
  if (shared === 0) return "differs";
  const enough = lengthOf(wanted) >= 28 || lengthOf(said) <= WEEKEND ? 0.5 : MOSTLY;
  const isSameWeek = lengthOf(said) <= LOOSE_WEEK && shared >= Math.max(5, MOSTLY * lengthOf(wanted));
  if (shared >= enough * lengthOf(said) || isSameWeek) return "gives";
  return shared >= 0.4 * lengthOf(wanted) ? "wider" : "differs";
}

/** "Before 9 June" gives no date, but it may or may not agree with one. */
function fitOfBound(text: string, said: Dated, wanted: Days): Fit | null {
  const bound = BOUND.exec(textBefore(text, said.start, 30));
  if (!bound) return null;
  if (bound.groups?.inclusive && fitOf(said.days, wanted) === "gives") return "gives";
  const { from, to } = said.days;
  const isBefore = /before|prior|by|until/i.test(bound[0]);
  const allowed = isBefore ? { from: from - NEAR_BOUND, to: from - 1 } : { from: to + 1, to: to + NEAR_BOUND };
  return fitOf(allowed, wanted) === "differs" ? "differs" : "wider";
}

/** The dates that an answer offers: neither those of the question, nor that of the conversation which it cites. */
function offered(text: string, question: string, wanted: Days): { dated: Dated[]; undated?: DateMention } {
  const all = datesIn(text);
  const isReference = ({ start, relative }: DateMention): boolean =>
    !relative && REFERENCE.test(textBefore(text, start, 50));
  const today = all.find(isReference)?.days?.from;
  const undated = all.find(({ relative }) => relative);
  const resolved = undated && today !== undefined ? datesIn(text, () => today) : all;
  const known = resolved.filter(
    (date): date is Dated => date.days !== null && !DENIES.test(textBefore(text, date.start, 20)),
  );
  const asked = known.length > 1 ? datesIn(question).flatMap(({ days }) => days ?? []) : [];
  const isAsked = ({ days }: Dated): boolean =>
    asked.some(({ from, to }) => from === days.from && to === days.to) && fitOf(days, wanted) !== "gives";
  const own = known.filter((date) => !isReference(date) && !isAsked(date));
  // A date that is spelt out stands for the "last week" beside it.
  const spelt = own.filter(({ relative }) => !relative);
  return { dated: [spelt, own, known].find((dates) => dates.length) ?? [], undated };
}

/** The first date is the answer, unless a narrower one follows to make it exact: "in May, on the 3rd of May". */
function committed(first: Dated, later: readonly Dated[], wanted: Days): Dated {
  const [next] = later;
  if (!next || next.start - first.end > 60) return first;
  const pair = comparable(next.days, first.days);
  const refines =
    pair &&
    daysShared(...pair) > 0 &&
    (lengthOf(next.days) < lengthOf(first.days) || fitOf(first.days, wanted) === "wider");
  return refines ? next : first;
}

/** Null if the answer has no date at all. */
export function matchDate(wanted: Days, text: string, question: string): Match | null {
  const { dated, undated } = offered(text, question, wanted);
  const [first, ...later] = dated;
  if (!first)
    return undated
      ? missed("vague", `The answer says ${quoted(text, undated)}, without saying from when.`, [undated])
      : null;
  const said = committed(
    first,
    later.filter(({ start }) => !BOUND.test(textBefore(text, start, 30))),
    wanted,
  );
  const words = quoted(text, said);
  const fit = fitOfBound(text, said, wanted) ?? fitOf(said.days, wanted);
  const run = [first];
  for (const next of later) {
    const last = run.at(-1) ?? first;
    if (areAlternatives(text, last, next) || /^[,;.\s*-]{1,6}(?:or )?$/.test(text.slice(last.end, next.start)))
      run.push(next);
  }
  const fits = run.map(({ days }) => fitOf(days, wanted));
  if (fits.includes("gives") && fits.includes("differs"))
    return missed("vague", "The answer offers several dates, and does not choose.", run);
  if (fit === "gives") return stated(`The answer's date, ${words}, agrees with the gold's.`, [said]);
  if (fit === "differs") return missed("wrong-date", `The answer's date, ${words}, is not the gold's.`, [said]);
  const vague = missed("vague", `The answer's date, ${words}, is less exact than the gold's.`, [said]);
  return lengthOf(wanted) >= 7 &&
    lengthOf(said.days) <= lengthOf(wanted) + 2 &&
    !BOUND.test(textBefore(text, said.start, 30))
    ? unsure(vague)
    : vague;
}
