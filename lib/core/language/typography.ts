const UNBREAKING = /[\u00a0\u2007\u2009\u202f\u2010\u2011]/g;

/**
 * Some models write dates and figures with spaces and hyphens that do not break. Each becomes one plain character, so
 * that positions still fit the text as it was given.
 */
export const plainlyTyped = (text: string): string =>
  text.replace(UNBREAKING, (mark) => (mark === "\u2010" || mark === "\u2011" ? "-" : " "));
