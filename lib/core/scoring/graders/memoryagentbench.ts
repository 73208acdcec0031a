import { textOf } from "@/lib/core/bundle";
import { normalText, splitWords, wordF1 } from "@/lib/core/language/words";
import { bestOf, byGold, type Grader } from "./grader";

/** The rest of the line after the first "Answer:", or else the first line. In Python only a line feed ends a line. */
function parsedAnswer(output: string): string {
  const [, line = ""] = /answer:([^\n]*)/i.exec(output) ?? /^([^\n]*)/.exec(output) ?? [];
  return line
    .trim()
    .replace(/^answer:/i, "")
    .trim();
}

/** These share no credit with any other answer. */
const WHOLE = new Set(["yes", "no", "noanswer"]);

const f1Of = (said: string, gold: string): number =>
  said !== gold && (WHOLE.has(said) || WHOLE.has(gold)) ? 0 : wordF1(splitWords(said), splitWords(gold));

/** MemoryAgentBench's string metrics. Like its harness, this goes by the name of the set. */
export const memoryagentbench: Grader = byGold((answer, gold, { track = "" }) => {
  const output = textOf(answer);
  const extracted = parsedAnswer(output);
  const offered = (/icl|eventqa/.test(track) ? [extracted] : [output, extracted]).map(normalText);
  const best = (measure: (said: string, wanted: string) => number): number =>
    bestOf([gold].flat(2), (accepted) => Math.max(...offered.map((said) => measure(said, normalText(accepted)))));
  const exact = best((said, wanted) => Number(said === wanted));
  const substring = best((said, wanted) => Number(said.includes(wanted)));
  const score = /icl|detective/.test(track) ? exact : substring;
  return { measures: { score, exact, substring, f1: best(f1Of) }, extracted };
});
