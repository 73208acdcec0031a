import type { Task } from "@/lib/core/bundle";
import { mayHoldDate } from "@/lib/core/language/dates";
import { plainlyTyped } from "@/lib/core/language/typography";
import { matchAmount } from "./amount";
import { without } from "./clauses";
import { matchDate } from "./date";
import { endsOf, finalAnswerOf } from "./final-answer";
import { acceptedBy, type Gold, readGold } from "./gold";
import { unlessGuessed } from "./guesses";
import { declinesIn, GOES_ON, isErrorMessage } from "./non-answers";
import { withoutOutpouring } from "./prose";
import { isRubric, matchRubric } from "./rubric";
import { isTranscript } from "./transcript";
import { matchUnanswerable } from "./unanswerable";
import { type Match, missed, stated, unsure } from "./verdict";
import { matchWords } from "./words";
import { matchYesOrNo } from "./yes-or-no";

export { isErrorMessage, isRefusal } from "./non-answers";
export { type Match, passesWith } from "./verdict";

/** Of a longer final answer, only the two ends are read. */
const LONGEST_READ = 6000;
/** Every word of the gold is compared with every word of the answer, so the gold and the question have a limit too. */
const LONGEST_ASKED = 2000;

function compare(gold: Gold, text: string, question: string): Match {
  if (gold.kind === "date") {
    const undated = missed("vague", "The gold is a date, and the answer gives none.");
    return matchDate(gold.days, text, question) ?? (/how long/i.test(question) ? unsure(undated) : undated);
  }
  if (gold.kind !== "amount") return matchWords(gold.text, text, question);
  const uncounted = missed("vague", "The gold is a figure, and the answer gives none.");
  // "Since 2019" may well be the gold's "four years", but the task does not say when it was asked.
  const mayBeSame = gold.amount.unit?.measure === "time" && mayHoldDate(text);
  return matchAmount(gold.amount, text, question) ?? (mayBeSame ? unsure(uncounted) : uncounted);
}

function judge(gold: Gold, text: string, question: string): Match {
  const verdict = compare(gold, text, question);
  return verdict.right ? unlessGuessed(verdict, text, gold.text, question) : verdict;
}

function matchGold(gold: Gold, text: string, question: string): Match {
  if (gold.kind === "yes-or-no") return matchYesOrNo(gold.yes, text, question);
  const { spans, opens } = declinesIn(text);
  if (!spans.length || declinesIn(gold.text).spans.length) return judge(gold, text, question);
  // "Nothing says that she lives in Tartu" does not state Tartu.
  const verdict = judge(gold, without(text, spans), question);
  const refused = missed("refused", "The answer says that it does not know.", spans.slice(0, 1));
  if (!verdict.right) return opens || !verdict.marks.length ? refused : verdict;
  return opens && !GOES_ON.test(text) ? refused : verdict;
}

function matchFinal(task: Task, accepted: readonly string[], text: string): Match {
  if (isTranscript(text))
    return missed(task.unanswerable ? "should-decline" : "vague", "The answer is a pasted conversation.");
  const read = plainlyTyped(endsOf(text, LONGEST_READ));
  if (task.unanswerable) return matchUnanswerable(read);
  const question = plainlyTyped((task.question ?? "").slice(-LONGEST_ASKED));
  // A question that is only repeated says nothing.
  const repeat = question.length > 15 ? read.indexOf(question) : -1;
  const own = withoutOutpouring(
    repeat < 0 ? read : without(read, [{ start: repeat, end: repeat + question.length }]),
    question,
  );
  const verdicts = accepted.map((gold) =>
    matchGold(readGold(plainlyTyped(gold.slice(0, LONGEST_ASKED)), question), own, question),
  );
  return verdicts.reduce((best, next) =>
    !best.right && (next.right || next.marks.length > best.marks.length) ? next : best,
  );
}

/** Whether an answer states the gold, and why. Null where the task has no text gold and is not unanswerable. */
export function matchAnswer(task: Task, answer: string): Match | null {
  const accepted = acceptedBy(task);
  if (!accepted.length && (!task.unanswerable || task.options)) return null;
  if (!task.unanswerable && accepted.includes(answer))
    return stated("The answer is the gold, word for word.", [{ start: 0, end: answer.length }]);
  if (!answer.trim()) return missed("refused", "The answer is blank.");
  if (isErrorMessage(answer) && !accepted.some(isErrorMessage))
    return missed("error", "The answer is an error message.");
  const rubric = accepted.find(isRubric);
  if (rubric && !isTranscript(answer)) return matchRubric(rubric, answer, task.question ?? "");
  const { text, offset } = finalAnswerOf(answer);
  const verdict = matchFinal(task, accepted, text);
  return offset ? { ...verdict, marks: verdict.marks.map(([start, end]) => [start + offset, end + offset]) } : verdict;
}
