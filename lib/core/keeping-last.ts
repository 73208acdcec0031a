/** Spares the work where the same text is read several times in a row. Callers must not change what it returns. */
export function keepingLast<Read>(read: (text: string) => Read): (text: string) => Read {
  let last: { text: string; value: Read } | undefined;
  return (text) => {
    if (last?.text !== text) last = { text, value: read(text) };
    return last.value;
  };
}
