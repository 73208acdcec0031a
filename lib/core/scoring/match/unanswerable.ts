import { sentencesIn, textAt } from "./clauses";
import { declinesIn } from "./non-answers";
import { type Match, missed, stated, unsure } from "./verdict";

/** "That was Otto, not Ines" and "Ines never had a dog" decline by correcting the question. */
const CORRECTS = /, not \p{Lu}|\b(?:did|does|has|have|was)(?: not|n['’]t) \w|\bnever\b|\bfalse premise\b/u;

const NONE = /^\W{0,4}(?:0|zero|none|nothing)\b(?![.,]\d)/i;

export function matchUnanswerable(text: string): Match {
  const { spans, opens } = declinesIn(text);
  if (opens) return stated("The question has no answer, and the answer says so.", spans.slice(0, 1));
  if (NONE.test(text))
    return unsure(stated("The question has no answer, and the answer counts none.", [{ start: 0, end: text.length }]));
  const [first] = sentencesIn(text);
  if (first && CORRECTS.test(textAt(text, first)))
    return unsure(stated("The answer corrects the question's false premise.", [first]));
  // "It was Tartu. No other town is mentioned" has answered all the same.
  const declining = spans.find((span) => !/\b(?:other|further|additional|else)\b/.test(textAt(text, span)));
  return declining
    ? unsure(stated("The question has no answer, and the answer says that it lacks the facts.", [declining]))
    : missed("should-decline", "The question has no answer, but the answer gives one.");
}
