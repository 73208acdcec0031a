/** Tokenizing takes time that grows with the square of a word's length. */
export const LONGEST_WORD = 5000;

export const hasEndlessWord = (text: string): boolean =>
  text.length > LONGEST_WORD && (text.match(/\s+|\S+/g) ?? []).some(({ length }) => length > LONGEST_WORD);

/** Has the tokenizer count a marker such as `<|endoftext|>` as the text that it is. */
export const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };
