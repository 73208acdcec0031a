import { commonnessOf } from "./related";

const SHORTEST = 5;
/** Two names as long as this are not one letter apart by chance. */
const LONG_NAME = 8;

/** Whether one letter was added, dropped, changed or swapped with the next. */
function differsByALetter(one: string, other: string): boolean {
  if (Math.abs(one.length - other.length) > 1) return false;
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  const [rest, otherRest] = [one.slice(at), other.slice(at)];
  const isSwap = rest[0] === otherRest[1] && rest[1] === otherRest[0] && rest.slice(2) === otherRest.slice(2);
  return isSwap || rest.slice(1) === otherRest.slice(1) || rest.slice(1) === otherRest || rest === otherRest.slice(1);
}

/** Whether one key is a slip of the keys for the other, which gives a word that is in no dictionary. */
export function isMisspelt(one: string, other: string): boolean {
  const length = Math.min(one.length, other.length);
  if (one[0] !== other[0] || length < SHORTEST || !differsByALetter(one, other)) return false;
  const unknown = Number(commonnessOf(one) === null) + Number(commonnessOf(other) === null);
  return unknown === 1 || (unknown === 2 && length >= LONG_NAME);
}

/** Whether two keys grow from one root that no stemmer finds: "intern" and "internship", or "mod" and "modification". */
export function isCognate(one: string, other: string): boolean {
  if (one[0] !== other[0]) return false;
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  if (commonnessOf(long) === null) return false;
  const commonness = commonnessOf(short);
  if (short.length > SHORTEST)
    return commonness !== null && long.startsWith(short.slice(0, Math.max(6, short.length - 1)));
  return (
    short.length >= 3 &&
    long.startsWith(short) &&
    (commonness === 0 || (commonness !== null && short.length === SHORTEST))
  );
}
