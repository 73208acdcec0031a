/** The items of several lists as one. For code that runs for every task: `flat` and `flatMap` take ten times as long. */
export function flattened<Item>(lists: readonly (readonly Item[])[]): Item[] {
  const items: Item[] = [];
  for (const list of lists) for (const item of list) items.push(item);
  return items;
}
