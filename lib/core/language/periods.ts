import { type Days, lengthOf, partOf, shifted, weekOf } from "./calendar";
import { NUMBER, NUMBER_WORDS, numberOf } from "./numbers";

export const SEASON = "(?:spring|summer|autumn|fall|winter)";
export const UNIT = "(?:weekend|week|month|year|(?:sun|mon|tues|wednes|thurs|fri|satur)day|night|morning|evening|day)";
export const COUNT = `(?:${NUMBER}|(?:a )?few|several|(?:a )?couple(?: of)?|an?)`;

/** The period that lies so many units before (-1) or after (1) a day. "A few" are anything from two to five. */
export function countedFrom(day: number, count: string, unit: string, direction: number): Days {
  if (!/few|several/.test(count))
    return shifted(day, unit, direction * (/couple/.test(count) ? 2 : Math.round(numberOf(count)) || 1));
  const [near, far] = [shifted(day, unit, direction * (unit === "day" ? 1 : 2)), shifted(day, unit, direction * 5)];
  return { from: Math.min(near.from, far.from), to: Math.max(near.to, far.to) };
}

const THIRD = "early|beginning|start|middle|mid|late|end";
const PART = new RegExp(
  `\\b(?:(?<first>${THIRD})(?:[- ]{1,2}(?:to|or)[- ](?<last>${THIRD}))?|(?<place>first|second|third|fourth|last) (?<unit>weekend|week|half))[-‑ ](?:(?:of|in) )?(?:the )?$`,
);
const SHIFT = new RegExp(
  `\\b(?:(?<which>last|past|previous|next) )?(?:(?<count>${COUNT}) )?(?<unit>${UNIT})s?(?<ago> ago)?,? \\(?` +
    "(?:(?:just|immediately) )?(?<side>before|prior to|preceding|leading up to|after|following|as of|of|from|relative to|starting|beginning) (?:on )?(?:the )?$",
);
/** Most dates follow none of these words, and this is quicker to try than the two patterns above. */
const MAY_LEAD = /(?:ly|id|te|ing|re|to|er|of|om|on|in|the)[-‑ ]$/;

const thirdOf = (word: string): number => (/^mid/.test(word) ? 1 : /^(?:late|end)/.test(word) ? 2 : 0);

type Groups = Partial<Record<string, string>>;

function part({ first, last, place = "", unit = "" }: Groups, days: Days): Days | null {
  if (lengthOf(days) < 28) return null;
  if (first) return partOf(days, thirdOf(first) / 3, (Math.max(thirdOf(first), thirdOf(last ?? "")) + 1) / 3);
  if (unit === "half") return place === "first" ? partOf(days, 0, 0.5) : partOf(days, 0.5, 1);
  return weekOf(days, unit, NUMBER_WORDS.get(place) ?? -1);
}

function shift({ which, count = "", unit = "", ago, side = "" }: Groups, days: Days): Days | null {
  const isBefore = /^(?:before|pr|leading)/.test(side) || ago || (which && which !== "next" && side !== "of");
  if (isBefore) return countedFrom(days.from, count, unit, -1);
  if (/^(?:after|following)/.test(side) || which === "next") return countedFrom(days.to, count, unit, 1);
  if (count || /^(?:as of|from|relative)/.test(side)) return null;
  return lengthOf(days) === 1 && unit.startsWith("week") ? shifted(days.from, unit, 0) : days;
}

/**
 * What the lower-case words that lead up to a date make of it: "mid-" of June, or "the Friday before" of 9 June.
 * `length` is how much of their end belongs to the period. Null if they leave the date as it is.
 */
export function periodOf(lead: string, date: Days): { days: Days; length: number } | null {
  if (!MAY_LEAD.test(lead)) return null;
  const parted = PART.exec(lead);
  const within = parted?.groups && part(parted.groups, date);
  if (parted && within) return { days: within, length: parted[0].length };
  const moved = SHIFT.exec(lead);
  const days = moved?.groups && shift(moved.groups, date);
  return moved && days ? { days, length: moved[0].length } : null;
}
