/**
 * Every match of a global pattern that matches no empty text. `matchAll` copies its pattern at each call, which for a
 * large one takes about as long as the search.
 */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) matches.push(found);
  return matches;
}
