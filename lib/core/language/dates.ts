import { NUMBER_WORDS } from "./lexicon";

/** A run of days, counted from 1970. One with no year is placed in `ANY_YEAR`. */
export type Days = { from: number; to: number };
/** `days` is null for "yesterday" in a text of unknown date. */
export type DateMention = { start: number; end: number; days: Days | null; relative: boolean };

const DAY = 86_400_000;
const ANY_YEAR = 1604;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const WEEKDAYS = "sun mon tue wed thu fri sat".split(" ");
const MONTH =
  "(?:january|february|march|april|may|june|july|august|september|october|november|december|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\\b\\.?)";
const UNIT = "(?:weekend|week|month|year|(?:sun|mon|tues|wednes|thurs|fri|satur)day|night|morning|day)";
const COUNT = `(?:\\d{1,3}|an?|(?:a )?few|(?:a )?couple(?: of)?|${[...NUMBER_WORDS.keys()].slice(1, 13).join("|")})`;
const YEAR = "(?:19|20)\\d\\d";

const DATE = new RegExp(
  `\\b(?:(?:(?<shift>${COUNT} )?(?<unit>${UNIT})s? (?<side>before|after|of) )?(?:` +
    [
      `(?<iso>${YEAR}[-/]\\d\\d?[-/]\\d\\d?)(?:T[\\d:.]+Z?)?`,
      `(?<slashed>\\d\\d?[/.]\\d\\d?[/.]${YEAR})`,
      `(?:(?<before>\\d\\d?)(?:st|nd|rd|th)? (?:of )?)?(?<month>${MONTH})(?: (?:the )?(?<after>\\d\\d?)(?:st|nd|rd|th)?\\b(?!:))?(?:,? ?(?:of )?(?<year>${YEAR}))?`,
      `(?<bare>${YEAR})`,
    ].join("|") +
    `)|(?<near>yesterday|today|tonight|tomorrow)|(?<which>last|past|this|next) (?<period>${UNIT})|(?<count>${COUNT}) (?<ago>${UNIT})s? ago)(?![\\p{L}\\d])`,
  "giu",
);
const MAY_HOLD_DATE = new RegExp(
  `\\b(?:${YEAR}|${MONTH}|to(?:day|night|morrow)|yesterday|last |past |this |next |ago)`,
  "i",
);

export const mayHoldDate = (text: string): boolean => MAY_HOLD_DATE.test(text);

const dayOf = (year: number, month: number, day: number): number => Date.UTC(year, month, day) / DAY;
const single = (day: number): Days => ({ from: day, to: day });
const monthOf = (year: number, month: number): Days => ({ from: dayOf(year, month, 1), to: dayOf(year, month + 1, 0) });
const yearOf = (year: number): Days => ({ from: dayOf(year, 0, 1), to: dayOf(year, 11, 31) });
const countOf = (text: string): number =>
  Number(text) || NUMBER_WORDS.get(text.trim()) || (/few/.test(text) ? 3 : /couple/.test(text) ? 2 : 1);

/** The period that lies `by` units from a day. People use "last week" loosely, so a week has some slack. */
function shifted(day: number, unit: string, by: number): Days {
  const date = new Date(day * DAY);
  if (unit === "year") return yearOf(date.getUTCFullYear() + by);
  if (unit === "month") return monthOf(date.getUTCFullYear(), date.getUTCMonth() + by);
  if (unit === "week") return { from: day + by * 7 - 6, to: day + by * 7 + 6 };
  const weekday = unit === "weekend" ? 6 : WEEKDAYS.indexOf(unit.slice(0, 3));
  if (weekday < 0) return single(day + by);
  const ahead = (weekday - date.getUTCDay() + 7) % 7;
  const from = day + ahead + 7 * (by > 0 && ahead > 0 ? by - 1 : by);
  return { from, to: unit === "weekend" ? from + 1 : from };
}

type Parts = Partial<Record<string, string>>;

function stated({ iso, slashed, before, month, after, year, bare }: Parts): Days | null {
  const [a = 0, b = 0, c = 0] = (iso ?? slashed ?? "").split(/\D/).map(Number);
  if (iso) return single(dayOf(a, b - 1, c));
  // 5/7/2023 may be in May or July, so it matches only itself and dates in the American order.
  if (slashed) return single(a > 12 || slashed.includes(".") ? dayOf(c, b - 1, a) : dayOf(c, a - 1, b));
  if (bare) return yearOf(Number(bare));
  if (!month) return null;
  const place = [Number(year ?? ANY_YEAR), MONTHS.indexOf(month.slice(0, 3))] as const;
  return (before ?? after) ? single(dayOf(...place, Number(before ?? after))) : monthOf(...place);
}

function relative({ near, which, period = "", count = "", ago }: Parts, today: number): Days {
  if (near) return single(today + (near === "yesterday" ? -1 : near === "tomorrow" ? 1 : 0));
  if (ago) return shifted(today, ago, -countOf(count));
  return shifted(today, period, which === "this" ? 0 : which === "next" ? 1 : -1);
}

/** Every date in a text, with "last Friday" and the like counted from `today`. */
export function datesIn(text: string, today: () => number | null = () => null): DateMention[] {
  const found: DateMention[] = [];
  if (!mayHoldDate(text)) return found;
  for (const { 0: written, index: start, groups = {} } of text.matchAll(DATE)) {
    // "may", "march" and "Jan" are more often a verb or a name.
    if (/^(may|march|[A-Za-z]{3}\.?)$/.test(written) && written !== "May") continue;
    const parts: Parts = {};
    for (const name in groups) if (groups[name]) parts[name] = groups[name].toLowerCase();
    let days = stated(parts);
    const isRelative = !days;
    const anchor = days ? null : today();
    if (anchor !== null) days = relative(parts, anchor);
    else if (days && parts.unit && days.from === days.to) {
      const direction = parts.side === "before" ? -1 : parts.side === "after" ? 1 : 0;
      days = shifted(days.from, parts.unit, direction * countOf(parts.shift ?? ""));
    }
    found.push({ start, end: start + written.length, days, relative: isRelative });
  }
  return found;
}

const CLOCK = "(?:\\d\\d?:\\d\\d(?::\\d\\d)?(?: ?[ap]m)?)";
const BEFORE_STAMP = new RegExp(`(?:^\\W*|[[(])(?:${CLOCK},? (?:on )?)?$`, "i");
const AFTER_STAMP = new RegExp(`^(?:,? (?:at )?${CLOCK})? ?[:|\\])–—-]`, "i");

/** Whether a date is set apart from the sentence, as in "8 May 2023: …" or "… (2023-05-08)". */
export function isStamp(text: string, { start, end, days, relative }: DateMention): boolean {
  if (relative || !days || days.from !== days.to || !hasYear(days)) return false;
  return AFTER_STAMP.test(text.slice(end, end + 20)) && BEFORE_STAMP.test(text.slice(Math.max(0, start - 30), start));
}

export function stampIn(text: string): number | null {
  return datesIn(text).find((date) => isStamp(text, date))?.days?.from ?? null;
}

/** The first whole date in a text. */
export function dayIn(text: string): number | null {
  return datesIn(text).find(({ days }) => days && days.from === days.to && days.from > 0)?.days?.from ?? null;
}

function withoutYear({ from, to }: Days): Days {
  const date = new Date(from * DAY);
  const start = dayOf(ANY_YEAR, date.getUTCMonth(), date.getUTCDate());
  return { from: start, to: start + to - from };
}

const hasYear = ({ from }: Days): boolean => from > dayOf(1700, 0, 1);

/** Whether `said` gives the date that is wanted: it lies within it, or is a week or so that takes it in. */
export function givesDate(said: Days, wanted: Days): boolean {
  if (hasYear(said) !== hasYear(wanted))
    return (
      Math.max(said.to - said.from, wanted.to - wanted.from) < 31 && givesDate(withoutYear(said), withoutYear(wanted))
    );
  const overlaps = said.from <= wanted.to && wanted.from <= said.to;
  return overlaps && said.to - said.from <= Math.max(13, wanted.to - wanted.from + 1);
}
