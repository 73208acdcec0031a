/** Ids and names are users' text, so one such as "constructor" must not find an inherited property. */
export const ownValue = <Value>(record: Readonly<Record<string, Value>> | undefined, id: string): Value | undefined =>
  record && Object.hasOwn(record, id) ? record[id] : undefined;
