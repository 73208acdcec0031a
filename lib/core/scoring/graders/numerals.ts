import { textOf } from "@/lib/core/bundle";
import { ASCII_PUNCTUATION, normalWords, splitWords } from "@/lib/core/language/words";

// A number stands alone. Digits within a date, a version or a name such as "COVID-19" are left as they are.
const BEFORE = String.raw`(?<![\p{L}\p{N}]|[\p{L}\p{N}][.,:/-])`;
const AFTER = String.raw`(?!\d|[.,:/-]\d)`;
const DIGITS = String.raw`(\d{1,3}(?:,\d{3})+|\d+|(?<!\.)(?=\.\d))(?:\.(\d+))?(?:e([-+]?\d\d?)(?!\p{L}))?`;
const NUMBER = new RegExp(`${BEFORE}([-−]?)\\$?${DIGITS}${AFTER}`, "giu");
/** "1/2" or "2,5", which without their marks would be 12 and 25. */
const PAIR = new RegExp(`${BEFORE}(\\d+)([/,])(\\d+)${AFTER}`, "gu");

/** Works on the digits, since a long id would lose some as a float. */
function spelled(sign: string, whole: string, fraction: string, exponent: number): string {
  const padding = "0".repeat(Math.abs(exponent));
  const digits = padding + whole.replaceAll(",", "") + fraction + padding;
  const point = digits.length - padding.length - fraction.length + exponent;
  const before = digits.slice(0, point).replace(/^0+/, "");
  const after = digits.slice(point).replace(/(?<!0)0+$/, "");
  return `${sign && (before || after) ? "minus" : ""}${before || "0"}${after && `point${after}`}`;
}

/** Writes each number in one way and with no punctuation, so that 3.0 equals 3 while 2.5 and −5 differ from 25 and 5. */
export function withPlainNumbers(text: string): string {
  if (!/\d/.test(text)) return text;
  return text
    .replace(NUMBER, (_, sign: string, whole: string, fraction = "", exponent = "0") =>
      spelled(sign, whole, fraction, Number(exponent)),
    )
    .replace(
      PAIR,
      (_, first: string, mark: string, second: string) => `${first}${mark === "/" ? "over" : "point"}${second}`,
    );
}

/** The words that our own graders compare. A text of nothing but articles or signs keeps them: a blank is not "A". */
export function comparedWords(value: unknown): string[] {
  const text = withPlainNumbers(textOf(value));
  const words = normalWords(text);
  if (words.length) return words;
  const articles = splitWords(text.toLowerCase().replace(ASCII_PUNCTUATION, ""));
  return articles.length ? articles : splitWords(text);
}

export const comparedText = (value: unknown): string => comparedWords(value).join(" ");
