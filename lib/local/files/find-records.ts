export type Fields = Record<string, unknown>;

/** A value in a JSON document, with the way to it. `key` is its name in an object, or its position in a list. */
export type Spot<Value = unknown> = { value: Value; key?: string | number; parent?: Spot; shared?: Fields };

/** The outermost objects and lists that pass the test, however they are nested, in the order of the document. */
export function findRecords(spot: Spot, isRecord: (spot: Spot) => unknown, found: Spot[] = []): Spot[] {
  const { value } = spot;
  if (typeof value !== "object" || value === null) return found;
  if (isRecord(spot)) found.push(spot);
  else
    for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value))
      if (typeof inner === "object") findRecords({ value: inner, key, parent: spot }, isRecord, found);
  return found;
}

/** The way from the top of the document to a spot, without the top itself. */
export const trailOf = (spot: Spot | undefined): Spot[] => (spot?.parent ? [...trailOf(spot.parent), spot] : []);

/**
 * What the values around a record say of it, since a conversation or a session is often named once, above its records.
 * `shares` gives the fields of one such value, and the nearest counts.
 */
export function fieldsAround({ parent }: Spot, shares: (spot: Spot) => Fields): Fields {
  if (!parent) return {};
  parent.shared ??= { ...fieldsAround(parent, shares), ...shares(parent) };
  return parent.shared;
}
