import { sentencesIn, textAt } from "./clauses";
import { declinesIn } from "./non-answers";
import { echoesIn, keysAsked } from "./prose";
import { type Match, missed, stated, unsure } from "./verdict";

const LEANING = "(?:(?:most|very|almost) )?(?:likely|probably|presumably|possibly|definitely|certainly|absolutely)";
const OUTRIGHT = new RegExp(
  `^(?:(?:based on|according to) [^,]{1,60},)?\\W{0,6}(?:(?:${LEANING},? )?(?:(?<yes>yes|yeah|yep|true|correct)|(?<no>no|nope|not(?: really| likely| yet)?|unlikely|false))|(?<leans>${LEANING}))(?=\\W{0,3}$| ?[,;:.!(*—–\\n]| - | (?:because|since|as|he|she|they|it|I|you)\\b)`,
  "i",
);
const NEGATES = /\b(?:no|not|never|neither|nor|unlikely|cannot|different)\b|^only\b|n['’]t\b/i;
const UNDECIDED = /^\W{0,4}(?:yes,? (?:or|and) no|no,? (?:or|and) yes|yes\W{1,3}no\W{0,2}$|maybe|perhaps|it depends)/i;
/** "Nothing suggests that she would" is a no, whereas "no information" only declines. */
const NO_SIGN = /\bno (?:\w+ )?(?:evidence|indication|sign)s? (?:\w+ ){2}/i;
const ASKS_YES_OR_NO = /(?:^|[,.] )(?:is|are|was|were|do|does|did|has|have|had|would|will|can|could|should|might)\b/i;

/** True for a gold that says yes, false for one that says no, and null for any other. */
export function polarityOf(gold: string, question: string): boolean | null {
  const groups = OUTRIGHT.exec(gold)?.groups;
  if (groups?.leans && !ASKS_YES_OR_NO.test(question)) return null;
  if (groups && (!groups.no || !/^no\. ?\d/i.test(gold))) return !groups.no;
  const first = /^(?:(yes)|no\b)/i.exec(gold);
  return first && ASKS_YES_OR_NO.test(question) ? Boolean(first[1]) : null;
}

export function matchYesOrNo(wanted: boolean, text: string, question: string): Match {
  const [first = { start: 0, end: text.length }] = sentencesIn(text);
  const opening = textAt(text, first);
  if (UNDECIDED.test(opening)) return missed("vague", "The answer does not choose between yes and no.", [first]);
  const outright = OUTRIGHT.exec(opening);
  const verdictOn = (says: boolean, end: number): Match => {
    const [word, marks] = [says ? "yes" : "no", [{ start: first.start, end }]];
    return says === wanted
      ? stated(`The answer says ${word}, as the gold does.`, marks)
      : missed("wrong", `The answer says ${word}, and the gold says ${says ? "no" : "yes"}.`, marks);
  };
  if (outright) return verdictOn(!outright.groups?.no, first.start + outright[0].length);
  if (declinesIn(opening).opens && (wanted || !NO_SIGN.test(opening)))
    return missed("refused", "The answer says that it does not know.", [first]);
  const isOnTopic =
    /^(?:he|she|they|it|you|I|not|only)\b/i.test(opening) || echoesIn(opening, keysAsked(question)) >= 2;
  if (!isOnTopic) return unsure(missed("vague", "The answer says neither yes nor no."));
  return unsure(verdictOn(!NEGATES.test(opening), first.end));
}
