import type { Span } from "@/lib/core/language/lists";
import { clausesIn, textAt } from "./clauses";

const NOT = "(?: ?not|n['’]?t)";
const ADVERB = "(?:(?:\\w+ly|ever|been|be) ){0,2}";
const SOURCE = "information|info|mention|record|memor(?:y|ies)|evidence|indication|data|details?|reference|context";
const TOLD =
  "mentioned|specified|unspecified|stated|provided|available|detailed|recorded|given|known|discussed|documented|named|listed|indicated|disclosed|found|shared|identified|included";
const TELL = "mention|specify|state|say|indicate|contain|provide|include|name|list|reveal|record|detail|tell|show|give";

/** For lower-case text: with the flag that ignores case, it would take several times as long to compile. */
const DECLINES = new RegExp(
  [
    `\\bno (?!conflicting|contradict)(?:[\\w-]+ ){0,2}(?:${SOURCE})\\b`,
    `(?:^|there (?:is|are|was|were) )no\\b[^.,]{1,80}\\b(?:${TOLD})\\b`,
    `(?:\\bnot|n['’]t|\\bnever) ${ADVERB}(?:${TOLD}|sure|aware|clear|certain|answerable|enough (?:${SOURCE})|possible to)\\b`,
    `\\b(?:memor(?:y|ies)|context|conversations?|information|history|records?|notes|text|chats?|sessions?|it)\\b[^.,]{0,30} (?:do|does|did)${NOT} ${ADVERB}(?:${TELL})\\b`,
    `\\b(?:do|does|did|have|has)${NOT} ${ADVERB}(?:mention|specify)\\b`,
    `\\b(?:i|we) (?:\\w+ )?(?:do|did|can|ca|could)${NOT} ${ADVERB}(?:know|recall|remember|have|see|find|say|tell|answer|provide|give|help)\\b`,
    `(?:\\bcan${NOT}|\\bcan['’]t|\\bcould${NOT}|\\bunable to|\\bimpossible to) ${ADVERB}(?:determine|answer|confirm|calculate|infer|identif|verif)`,
    `\\b(?:insufficient|lack of) (?:${SOURCE})|\\binformation\\b[^.]{0,30} (?:not enough|insufficient|unavailable)`,
    `(?:\\bis|\\bare|\\bremains?|['’]s) (?:unknown|unclear|unspecified)\\b(?! to)|(?<!\\()\\bunspecified\\W{0,2}$|\\bneed more (?:${SOURCE})|\\b(?:none of the|nothing in the) (?:\\w+ )?(?:${SOURCE}|conversation|session)`,
    `^\\W{0,4}(?:unknown|unclear|unsure|unanswerable|undetermined|n/a|null|no (?:idea|answer|clue)|idk|do${NOT} (?:know|remember|recall))\\W{0,4}(?:$|\\()`,
  ].join("|"),
);
/** Every way to decline has one of these, and most answers have none. */
const MAY_DECLINE =
  /\bno(?:t|ne|thing)?\b|n['’]t\b|\b(?:do|did|does|ca|could)nt\b|cannot|\bun(?:a[bnv]|cl|det|kn|s[pu])|never|n\/a|null|idk|insufficient|impossible|lack of|need more/i;
const ERROR =
  /^\W{0,4}(?:(?:(?:api|http|server|runtime|connection|internal(?: server)?|rate ?limit|timeout) )?(?:error|exception)(?:\W{0,3}$|\s?[:\]("]| (?:code|\d{3}|occurred|generating|processing|during|while|calling|in)\b)|traceback \(most|[\w.]{2,60}(?:Error|Exception)\b(?::|\(|$)|an? (?:\w+ )?error (?:has )?occurred|(?:sorry, )?(?:I|we) (?:encountered|ran into) an error|(?:request|connection|operation) (?:timed out|failed|refused)|failed to (?:generate|get|fetch|retrieve|process|parse|connect)|rate limit (?:reached|exceeded)|[45]\d\d:? (?:bad|too many|internal|service|unauthori|forbidden|gateway|client error|server error))/i;

const PREAMBLE =
  /^(?:(?:I['’]m |I am )?sorry|unfortunately|however|therefore|(?:\w+, )?(?:based on|according to) [^,]{1,60})\W*$/i;

/** The clauses in which a text says that it does not know, and whether it opens with one. */
export function declinesIn(text: string): { spans: Span[]; opens: boolean } {
  if (!MAY_DECLINE.test(text)) return { spans: [], opens: false };
  const clauses = clausesIn(text).filter((clause) => !PREAMBLE.test(textAt(text, clause)));
  const spans = clauses.filter((clause) => {
    const words = textAt(text, clause);
    return MAY_DECLINE.test(words) && DECLINES.test(words.toLowerCase());
  });
  // "Since nothing says otherwise, it is Tartu" only gives a reason first.
  const main =
    clauses.find((clause) => !/^(?:since|as|because|given|while|although)\b/i.test(textAt(text, clause))) ?? clauses[0];
  return { spans, opens: main !== undefined && spans.includes(main) };
}

const LONGEST_REFUSAL = 1000;
export const GOES_ON = /\b(?:however|but|though|although|likely|probably|possibly|suggests?|infer(?:red)?)\b/i;

/** Whether an answer is blank, or only declines. "It is not stated, but probably Lisbon" is an answer. */
export function isRefusal(text: string): boolean {
  const opening = text.trim().slice(0, LONGEST_REFUSAL);
  const { spans, opens } = declinesIn(opening);
  return !opening || (opens && !GOES_ON.test(opening.slice(spans[0]?.end)));
}

/** Whether a harness wrote an error message where the answer belongs. */
export const isErrorMessage = (text: string): boolean => ERROR.test(text.trimStart().slice(0, 200));
