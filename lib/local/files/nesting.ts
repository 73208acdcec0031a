import { type InputError, isObject, type Place } from "@/lib/core/bundle";
import { LIMITS, pastLimit } from "./limits";

export const tooDeep = (place: Place): InputError =>
  pastLimit(place, `${LIMITS.jsonNesting} levels of nesting`, "Flatten the value, or store it as text.");

export function withinNesting(value: unknown, place: Place): unknown {
  if (nestsDeeperThan(LIMITS.jsonNesting, value)) throw tooDeep(place);
  return value;
}

export function opensDeeperThan(levels: number, text: string): boolean {
  const marks = /["[\]{}]/g;
  for (let depth = 0; marks.test(text); ) {
    const mark = text[marks.lastIndex - 1];
    if (mark === '"') marks.lastIndex = endOfString(text, marks.lastIndex - 1) + 1;
    else if (mark === "]" || mark === "}") depth--;
    else if (++depth > levels) return true;
  }
  return false;
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

function nestsDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) {
    for (const item of value) if (typeof item === "object" && nestsDeeperThan(levels - 1, item)) return true;
  } else if (isObject(value)) {
    for (const name in value)
      if (typeof value[name] === "object" && nestsDeeperThan(levels - 1, value[name])) return true;
  }
  return false;
}
