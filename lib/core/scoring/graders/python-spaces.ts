const SPACE_ONLY_IN_PYTHON = new RegExp(`[${String.fromCharCode(0x1c, 0x1d, 0x1e, 0x1f, 0x85)}]`, "g");

/**
 * Text of the same length in which JavaScript finds white space exactly where Python does. Python counts five control
 * characters more, and not the zero-width no-break space, for which the word joiner stands in.
 */
export function spacedAsPython(text: string): string {
  return text.replace(SPACE_ONLY_IN_PYTHON, " ").replaceAll("\ufeff", "\u2060");
}

/** Python's `str.strip()`. */
export function stripAsPython(text: string): string {
  const spaced = spacedAsPython(text);
  return text.slice(text.length - spaced.trimStart().length, spaced.trimEnd().length);
}
