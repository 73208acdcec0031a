import { matchesOf } from "./matches";
import { CARDINAL, NUMBER, numberOf } from "./numbers";
import { throughMarkup } from "./typography";

/** `size` is in the measure's own base: days, metres or grams. A year is twelve months exactly. */
export type Unit = { measure: string; size: number };
/** A count or a quantity. `most` is above `value` for a range, such as "4 to 5 months". */
export type Amount = { start: number; end: number; value: number; most: number; unit: Unit | null };

const SIZES: Record<string, Record<string, number>> = {
  time: {
    "second sec": 1 / 86_400,
    "minute min": 1 / 1440,
    "hour hr": 1 / 24,
    "day night": 1,
    week: 7,
    month: 30.5,
    "year yr": 366,
    decade: 3660,
  },
  length: { "cm centimeter centimetre": 0.01, "meter metre": 1, "km kilometer kilometre": 1000, mile: 1609 },
  weight: { gram: 1, "kg kilo kilogram": 1000, lb: 453.6 },
  dollars: { "$ dollar usd": 1 },
  euros: { "€ euro eur": 1 },
  share: { "% percent": 1 },
};
const UNITS = new Map(
  Object.entries(SIZES).flatMap(([measure, sizes]) =>
    Object.entries(sizes).flatMap(([names, size]) => names.split(" ").map((name) => [name, { measure, size }])),
  ),
);

const UNIT = `(?:(?:${[...UNITS.keys()].filter((name) => /\w/.test(name)).join("|")})s?\\b|[%€$])`;
const PERIOD = "(?:minute|hour|day|week|month|year|decade)";
const AMOUNT = new RegExp(
  `(?<sign>[$€])?(?<![\\w.:/])(?:(?<low>${NUMBER})(?:(?: ?[-–] ?| to | or |(?<=between \\S{1,20}) and )[$€]?(?<high>${NUMBER}))?(?![:/]?\\d|st\\b|nd\\b|rd\\b|th\\b)(?<thousands>k\\b)?` +
    `|(?<word>once|twice|thrice|(?:a )?couple(?: of)?|half an?|(?<!(?:once|twice|times) )an?(?= ${PERIOD}\\b))\\b)` +
    `(?<half> and a half)?(?:[ -]?(?<unit>${UNIT})(?<halfAfter> and a half)?)?`,
  "gi",
);
const MAY_HOLD_AMOUNT = new RegExp(`\\d|\\b(?:${CARDINAL}|once|twice|thrice|couple|half|an? ${PERIOD})`, "i");
/** A minus sign just before a figure, and not the hyphen of "COVID-19". */
const MINUS = /(?:^|[\s(=:])[-−]$/;
const WORDS: Record<string, number> = { once: 1, twice: 2, thrice: 3, a: 1, an: 1, "half a": 0.5, "half an": 0.5 };

export const mayHoldAmount = (text: string): boolean => MAY_HOLD_AMOUNT.test(text);

/** Every amount in a text. Ordinals and times of day are none. "2 hours and 30 minutes" is one amount, of 2.5 hours. */
export function amountsIn(text: string): Amount[] {
  return mayHoldAmount(text) ? throughMarkup(text, amountsInPlain) : [];
}

function amountsInPlain(text: string): Amount[] {
  const amounts: Amount[] = [];
  for (const { 0: written, index: start, groups = {} } of matchesOf(AMOUNT, text)) {
    const { sign, low, high, thousands, word = "", half, unit: name = sign ?? "", halfAfter } = groups;
    const unit = UNITS.get(name.toLowerCase().replace(/s$/, "")) ?? null;
    if (!unit && /^(?:half|couple)/i.test(word)) continue;
    const stated = low ? numberOf(low) : (WORDS[word.toLowerCase()] ?? 2);
    const size = stated * (thousands ? 1000 : 1) + (half || halfAfter ? 0.5 : 0);
    const value = /^[\d$€]/.test(written) && MINUS.test(text.slice(Math.max(0, start - 2), start)) ? -size : size;
    const end = start + written.length;
    const last = amounts.at(-1);
    const isSmaller = unit && last?.unit?.measure === unit.measure && unit.size < last.unit.size;
    if (isSmaller && last.unit && /^,? (?:and )?$/.test(text.slice(last.end, start))) {
      last.value += (value * unit.size) / last.unit.size;
      [last.most, last.end] = [last.value, end];
    } else amounts.push({ start, end, value, most: Math.max(value, high ? numberOf(high) : value), unit });
  }
  return amounts;
}

/** Whether two amounts are the same. Across units they need only round alike: 13 weeks are 3 months. */
export function sameAmount(said: Amount, wanted: Amount): boolean {
  if (said.unit && wanted.unit && said.unit.measure !== wanted.unit.measure) return false;
  const scale = said.unit && wanted.unit ? said.unit.size / wanted.unit.size : 1;
  const slack = scale === 1 ? 1e-9 : 0.08 * Math.abs(wanted.value);
  return said.value * scale >= wanted.value - slack && said.most * scale <= wanted.most + slack;
}
