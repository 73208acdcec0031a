import { textOf } from "@/lib/core/bundle";
import { normalWords, overlap } from "@/lib/core/language/words";
import type { Grader } from "./grader";
import { spacedAsPython, stripAsPython } from "./python-spaces";

export const EXTRACTIONS = ["phrase", "boxed"] as const;
export type Extraction = (typeof EXTRACTIONS)[number];

function after(marker: string, text: string): string | null {
  const at = text.lastIndexOf(marker);
  return at < 0 ? null : text.slice(at + marker.length);
}

function byPhrase(text: string): string | null {
  const said = after("the answer is", text.replaceAll("*", ""));
  if (said === null) return null;
  const unmarked = said.replaceAll("<｜Assistant｜>", "").replaceAll("<｜end▁of▁sentence｜>", "");
  return stripAsPython(stripAsPython(unmarked).replace(/^\.+|(?<!\.)\.+$/g, ""));
}

function byBox(text: string): string | null {
  const unbraced = after("\\boxed ", text);
  if (unbraced !== null) return unbraced.split("$", 1).join("");
  const box = after("\\boxed", text);
  if (!box?.startsWith("{")) return null;
  let depth = 0;
  for (const { 0: brace, index } of box.matchAll(/[{}]/g)) {
    depth += brace === "{" ? 1 : -1;
    if (depth === 0) return box.slice(1, index);
  }
  return null;
}

/** The prediction that MemAgent's harness takes from a model's whole response. */
export function extractPrediction(response: string, extraction: Extraction): string | null {
  const text = stripAsPython(after("</think>", response) ?? "") || response;
  return extraction === "phrase" ? byPhrase(text) : byBox(text);
}

/** Python's `round(x, 2)`. Only odd eighths are exact ties, and those go to the even digit. */
function roundAsPython(value: number): number {
  return (value * 8) % 2 === 1 ? Math.round(value * 50) / 50 : Number(value.toFixed(2));
}

const wordsOf = (value: unknown): string[] => normalWords(spacedAsPython(textOf(value)));

const ALL_OR_NOTHING = new Set(["yes", "no", "noanswer"]);

function measure(prediction: string | null, gold: unknown): Record<string, number> {
  if (!prediction) return { score: 0, strict: 0, em: 0, f1: 0 };
  const [saidWords, wantedWords] = [wordsOf(prediction), wordsOf(gold)];
  const [said, wanted] = [saidWords.join(" "), wantedWords.join(" ")];
  const barred = said !== wanted && (ALL_OR_NOTHING.has(said) || ALL_OR_NOTHING.has(wanted));
  const common = barred ? 0 : overlap(saidWords, wantedWords);
  // In the harness's own order of operations, since the last bit decides how a near tie rounds.
  const [precision, recall] = [common / saidWords.length, common / wantedWords.length];
  return {
    score: Number(said.includes(wanted) || wanted.includes(said)),
    strict: Number(said.includes(wanted)),
    em: Number(said === wanted),
    f1: common && roundAsPython((2 * precision * recall) / (precision + recall)),
  };
}

/** MemAgent's rule. A line that names an `extraction` holds a whole response; any other holds the prediction itself. */
export const memagent: Grader = {
  basis: "rule",
  usesGold: true,
  grade({ answer, metadata }, { gold }) {
    const scored: unknown = Array.isArray(gold) ? gold[0] : gold;
    if (answer === undefined || scored === undefined) return null;
    const extraction = EXTRACTIONS.find((name) => name === metadata?.extraction);
    if (!extraction) return { measures: measure(textOf(answer), scored) };
    const prediction = extractPrediction(textOf(answer), extraction);
    return { measures: measure(prediction, scored), extracted: prediction ?? "" };
  },
};
