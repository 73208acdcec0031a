/** Each name's count, in the order of `names` and without those that have none. */
export function countsIn<Name extends string>(
  names: readonly Name[],
  countOf: (name: Name) => number | undefined,
): Partial<Record<Name, number>> {
  const counts: Partial<Record<Name, number>> = {};
  for (const name of names) {
    const count = countOf(name);
    if (count) counts[name] = count;
  }
  return counts;
}
