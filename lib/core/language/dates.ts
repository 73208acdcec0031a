import {
  ANY_YEAR,
  comparable,
  type Days,
  dayOf,
  daysShared,
  hasYear,
  inYear,
  lengthOf,
  monthsOf,
  seasonOf,
  shifted,
  single,
  yearAt,
} from "./calendar";
import { matchesOf } from "./matches";
import { COUNT, countedFrom, periodOf, SEASON, UNIT } from "./periods";
import { plainlyTyped, throughMarkup } from "./typography";

export type { Days };
/** `days` is null for "yesterday" in a text of unknown date. */
export type DateMention = { start: number; end: number; days: Days | null; relative: boolean };

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH =
  "(?:january|february|march|april|may|june|july|august|september|october|november|december|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\\b\\.?)";
const YEAR = "(?:19|20)\\d\\d";
/** Between a day and a year, a month is known by its first letters, however the rest is spelt. */
const MISSPELT_MONTH = `(?<=\\d ?)(?:${MONTHS.join("|")})[a-z]{1,7}(?=, ?${YEAR})`;
const DAY = "\\d\\d?(?:st|nd|rd|th)?";
const DAYS = `${DAY}(?:(?: ?[-–‑/] ?| (?:to|or|and) )${DAY})?`;

const DATE = new RegExp(
  `\\b(?:${[
    `(?<iso>${YEAR}(?:[-/]\\d\\d?[-/]|\\.\\d\\d\\.|年\\d\\d?月)\\d\\d?)(?:日|T[\\d:.]+Z?)?`,
    `(?<yearFirst>${YEAR})(?:,? |-)(?<named>${MONTH})[ -](?<day>${DAY})(?![:\\d]|,? ${YEAR}| ${MONTH})`,
    `(?<slashed>\\d\\d?[/.]\\d\\d?[/.]${YEAR})`,
    `(?:(?<before>${DAYS})(?:-| ?(?:of )?))?(?<month>${MONTH}|${MISSPELT_MONTH})(?: (?:the )?(?<after>${DAYS})\\b(?!:| ${MONTH}))?(?:(?:-|,? ?(?:of )?)(?<year>${YEAR}))?`,
    `(?:(?<season>${SEASON}),? (?:of )?)?(?<bare>${YEAR})`,
    "(?<near>yesterday|today|tonight|tomorrow)",
    `(?<which>last|past|this|next) (?<period>${UNIT}|${SEASON})`,
    `(?<count>${COUNT}) (?<ago>${UNIT})s? ago`,
  ].join("|")})(?![a-zà-ÿ\\d])`,
  "gi",
);
/** The names of its groups. Asking each match for them would take as long as finding it. */
const PART_NAMES = DATE.source.match(/(?<=\(\?<)\w+/g) ?? [];
const MAY_HOLD_DATE = new RegExp(
  `\\b(?:${YEAR}|${MONTH}|to(?:day|night|morrow)|yesterday|last |past |this |next |ago)`,
  "i",
);
const LONGEST_LEAD = 50;
const LONGEST_RANGE = 14;

export const mayHoldDate = (text: string): boolean => MAY_HOLD_DATE.test(text);

type Parts = Partial<Record<string, string>>;

function stated({ iso, yearFirst, named, day, slashed, before, month, after, year, season, bare }: Parts): Days | null {
  if (yearFirst) return stated({ year: yearFirst, month: named, after: day });
  const [a = 0, b = 0, c = 0] = (iso ?? slashed ?? before ?? after)?.match(/\d+/g)?.map(Number) ?? [];
  if (iso) return single(dayOf(a, b - 1, c));
  // 5/7/2023 may be in May or July, so it matches only itself and dates in the American order.
  if (slashed) return single(a > 12 || slashed.includes(".") ? dayOf(c, b - 1, a) : dayOf(c, a - 1, b));
  if (bare) return season ? seasonOf(Number(bare), season) : monthsOf(Number(bare), 0, 12);
  if (!month) return null;
  const place = [Number(year ?? ANY_YEAR), MONTHS.indexOf(month.slice(0, 3))] as const;
  return a ? { from: dayOf(...place, b && b < a ? b : a), to: dayOf(...place, b || a) } : monthsOf(...place);
}

function relative({ near, which, period = "", count = "", ago }: Parts, today: number): Days {
  if (near) return single(today + (near === "yesterday" ? -1 : near === "tomorrow" ? 1 : 0));
  if (ago) return countedFrom(today, count, ago, -1);
  return shifted(today, period, which === "this" ? 0 : which === "next" ? 1 : -1);
}

/** "29 June to 2 July 2021" as one period. Null if the two days are no short range. */
function rangeOf(text: string, first: DateMention | undefined, last: DateMention): DateMention | null {
  if (!first?.days || !last.days || first.relative || lengthOf(first.days) + lengthOf(last.days) > 2) return null;
  const link = text.slice(first.end, last.start);
  const isBetween = link === " and " && /between $/i.test(text.slice(Math.max(0, first.start - 8), first.start));
  if (!isBetween && !/^ ?(?:[-–]|to|through) ?$/.test(link)) return null;
  const { from } = hasYear(first.days) ? first.days : inYear(first.days, yearAt(last.days.to));
  const days = { from, to: last.days.to };
  return from < days.to && (isBetween || lengthOf(days) <= LONGEST_RANGE)
    ? { ...last, start: first.start, days }
    : null;
}

/** Every date and period in a text, with "last Friday" and the like counted from `today`. */
export function datesIn(text: string, today: () => number | null = () => null): DateMention[] {
  return mayHoldDate(text) ? throughMarkup(text, (plain) => datesInPlain(plain, today)) : [];
}

function datesInPlain(text: string, today: () => number | null): DateMention[] {
  const found: DateMention[] = [];
  for (const { 0: written, index, groups = {} } of matchesOf(DATE, text)) {
    const end = index + written.length;
    const parts: Parts = {};
    for (const name of PART_NAMES) if (groups[name]) parts[name] = groups[name].toLowerCase();
    const days = stated(parts);
    if (!days) {
      const anchor = today();
      found.push({ start: index, end, days: anchor === null ? null : relative(parts, anchor), relative: true });
      continue;
    }
    // "may", "march" and "Jan" are more often a verb or a name.
    if (/^(may|march|[A-Za-z]{3}\.?)$/.test(written) && written !== "May") continue;
    const reach = Math.max(index - LONGEST_LEAD, found.at(-1)?.relative === false ? (found.at(-1)?.end ?? 0) : 0);
    const period = periodOf(text.slice(reach, index).toLowerCase(), days);
    const date = { start: index - (period?.length ?? 0), end, days: period?.days ?? days, relative: false };
    // In "last week before 9 June", "last week" is no date of its own.
    if ((found.at(-1)?.end ?? 0) > date.start) found.pop();
    const range = rangeOf(text, found.at(-1), date);
    if (range) found.pop();
    found.push(range ?? date);
  }
  return found;
}

const CLOCK = "(?:\\d\\d?:\\d\\d(?::\\d\\d)?(?: ?[ap]m)?)";
const BEFORE_STAMP = new RegExp(`(?:^\\W*|[[(])(?:${CLOCK},? (?:on )?)?$`, "i");
const AFTER_STAMP = new RegExp(`^(?:,? (?:at )?${CLOCK})?\\**(?: ?[:|\\])–—-]| \\w+: )`, "i");

/** Whether a date is set apart from the sentence, as in "8 May 2023: …", "8 May 2023 Ada: …" or "… (2023-05-08)". */
export function isStamp(text: string, { start, end, days, relative }: DateMention): boolean {
  if (relative || !days || days.from !== days.to || !hasYear(days)) return false;
  return AFTER_STAMP.test(text.slice(end, end + 20)) && BEFORE_STAMP.test(text.slice(Math.max(0, start - 30), start));
}

export function stampIn(written: string): number | null {
  const text = plainlyTyped(written);
  return datesIn(text).find((date) => isStamp(text, date))?.days?.from ?? null;
}

/** The first whole date in a text. */
export function dayIn(text: string): number | null {
  return (
    datesIn(plainlyTyped(text)).find(({ days }) => days && days.from === days.to && days.from > 0)?.days?.from ?? null
  );
}

/** Whether `said` gives the date that is wanted: it lies within it, or is a week or so that takes it in. */
export function givesDate(said: Days, wanted: Days): boolean {
  const pair = comparable(said, wanted);
  return pair !== null && daysShared(...pair) > 0 && lengthOf(said) <= Math.max(14, lengthOf(wanted) + 1);
}
