/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, Name>(items: Iterable<T>, nameOf: (item: T) => Name): Map<Name, T[]> {
  const groups = new Map<Name, T[]>();
  for (const item of items) {
    const name = nameOf(item);
    groups.get(name)?.push(item) ?? groups.set(name, [item]);
  }
  return groups;
}
