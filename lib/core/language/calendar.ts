/** A run of days, counted from 1970. One with no year is placed in `ANY_YEAR`. */
export type Days = { from: number; to: number };

const DAY = 86_400_000;
/** A leap year that no text speaks of. */
export const ANY_YEAR = 1604;
const WEEKDAYS = "sun mon tue wed thu fri sat".split(" ");
const SATURDAY = 6;
/** The month in which each season starts in the north, from 0. A year's winter begins in the December before it. */
const SEASONS: Record<string, number> = { winter: -1, spring: 2, summer: 5, autumn: 8, fall: 8 };

export const dayOf = (year: number, month: number, day: number): number => Date.UTC(year, month, day) / DAY;
export const single = (day: number): Days => ({ from: day, to: day });
export const lengthOf = ({ from, to }: Days): number => to - from + 1;
export const hasYear = ({ from }: Days): boolean => from > dayOf(1700, 0, 1);
export const yearAt = (day: number): number => new Date(day * DAY).getUTCFullYear();

export const monthsOf = (year: number, first: number, count = 1): Days => ({
  from: dayOf(year, first, 1),
  to: dayOf(year, first + count, 0),
});
export const seasonOf = (year: number, name: string): Days => monthsOf(year, SEASONS[name] ?? 0, 3);

/** The same days in another year. */
export function inYear({ from, to }: Days, year: number): Days {
  const date = new Date(from * DAY);
  const start = dayOf(year, date.getUTCMonth(), date.getUTCDate());
  return { from: start, to: start + to - from };
}

/** The period that lies `by` units from a day. People use "last week" loosely, so a week has some slack. */
export function shifted(day: number, unit: string, by: number): Days {
  const date = new Date(day * DAY);
  const [year, weekday] = [date.getUTCFullYear(), date.getUTCDay()];
  if (unit === "year") return monthsOf(year + by, 0, 12);
  if (unit === "month") return monthsOf(year, date.getUTCMonth() + by);
  if (unit in SEASONS) {
    const { from, to } = seasonOf(year, unit);
    return seasonOf(year + by + Number(by < 0 && to < day) - Number(by > 0 && from > day), unit);
  }
  if (unit === "week") {
    if (by === 0) return { from: day - ((weekday + 6) % 7), to: day + 6 };
    const slack = Math.abs(by) === 1 ? 6 : 4;
    return { from: day + by * 7 - slack, to: day + by * 7 + slack };
  }
  // On a Sunday, this weekend began yesterday.
  if (unit === "weekend" && weekday === 0) return shifted(day - 1, unit, by);
  const named = unit === "weekend" ? SATURDAY : WEEKDAYS.indexOf(unit.slice(0, 3));
  if (named < 0) return single(day + by);
  const ahead = (named - weekday + 7) % 7;
  const from = day + ahead + 7 * (by > 0 && ahead > 0 ? by - 1 : by);
  return { from, to: unit === "weekend" ? from + 1 : from };
}

/** The stretch between two shares of a period: from 0 to 1/3 of June is early June. */
export function partOf(days: Days, first: number, last: number): Days {
  const length = lengthOf(days);
  return { from: days.from + Math.round(first * length), to: days.from + Math.round(last * length) - 1 };
}

/** A month's week or weekend, counted from 1. The last is -1. */
export function weekOf({ from, to }: Days, unit: string, place: number): Days {
  const start = place < 0 ? to - 6 : from + 7 * (place - 1);
  return unit === "week" ? { from: start, to: start + 6 } : shifted(start - 1, unit, 1);
}

/** Two periods on one calendar, where only one names its year. Null if they are too long to compare without it. */
export function comparable(said: Days, wanted: Days): [said: Days, wanted: Days] | null {
  if (hasYear(said) === hasYear(wanted)) return [said, wanted];
  return Math.max(lengthOf(said), lengthOf(wanted)) > 92 ? null : [inYear(said, ANY_YEAR), inYear(wanted, ANY_YEAR)];
}

export const daysShared = (one: Days, other: Days): number =>
  Math.max(0, Math.min(one.to, other.to) - Math.max(one.from, other.from) + 1);
