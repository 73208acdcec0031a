const REFUSAL =
  /\b(?:(?:do|does|did|can|could)(?: ?not|n?['’]t) (?:know|recall|remember|say|tell|find|mention|specify|have)|no (?:information|mention|record)|not (?:sure|mentioned|specified|stated|provided|available))|^\W*(?:unknown|n\/a)\W*$/i;
const ERROR = /^\W*(?:error\b|traceback\b|\w+(?:Error|Exception)\b)/i;

/** Whether an answer is blank, or declines to answer. */
export const isRefusal = (text: string): boolean => !text.trim() || REFUSAL.test(text.slice(0, 300));

/** Whether a harness wrote an error message where the answer belongs. */
export const isErrorMessage = (text: string): boolean => ERROR.test(text.slice(0, 100));
