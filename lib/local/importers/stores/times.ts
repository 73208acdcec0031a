import { storyTime } from "../story-time";

/** A moment in milliseconds. One without `hasClock` is a whole day. */
export type Time = { at: number; hasClock: boolean };

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";
const DAY = new RegExp(
  String.raw`\b(?:\d{4}[-/]\d\d?[-/]\d\d?(?!\d)|\d\d? ${MONTH},? \d{4}|${MONTH} \d\d?,? \d{4})`,
  "i",
);
const CLOCK = /(?<![\d:])\d\d?:\d\d(?::\d\d)?(?: ?[ap]m\b)?/i;
const ZONED = /^\d{4}-\d\d-\d\d[T ][\d:.]+(?:Z|[+-]\d\d:?\d\d)$/;

/** Numbers in this range are taken as seconds since 1970, and a thousand times these as milliseconds. */
const isEpochSeconds = (value: number): boolean => value > 6e8 && value < 4e9;

function timeIn(written: string): Time | undefined {
  // Locales put a no-break space before "pm".
  const text = written.replace(/\s/g, " ");
  const day = DAY.exec(text)?.[0].replaceAll("-", "/");
  if (!day) return undefined;
  const clock = CLOCK.exec(text)?.[0].replace(/ ?([ap]m)/i, " $1");
  const time = storyTime(`${day} ${clock ?? ""}`);
  return time ? { at: Date.parse(time), hasClock: clock !== undefined } : undefined;
}

/** A field's value as a time. One with no zone is taken as UTC, as the times of a key's sessions are. */
export function timeOf(value: string): Time | undefined {
  const seconds = [Number(value), Number(value) / 1000].find(isEpochSeconds);
  if (seconds) return { at: seconds * 1000, hasClock: true };
  const zoned = ZONED.test(value) ? Date.parse(value) : Number.NaN;
  return Number.isNaN(zoned) ? timeIn(value) : { at: zoned, hasClock: true };
}

const STAMP_LENGTH = 60;

/** The time that a text starts with. A date within a sentence says when something happened, and not when it was told. */
export function stampOf(text: string): Time | undefined {
  const start = text.slice(0, STAMP_LENGTH);
  const time = timeIn(start);
  return time?.hasClock || /^\W*(?:[\]):|]|- |$)/.test(start.replace(DAY, "")) ? time : undefined;
}
