let collator: Intl.Collator | undefined;

/** Orders texts as people count, with "step-9" before "step-10". */
export function compareNaturally(first: string, second: string): number {
  // It is made on first use, since the language data take a short command 8 ms to load.
  collator ??= new Intl.Collator("en", { numeric: true });
  return collator.compare(first, second);
}
