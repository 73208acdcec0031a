import type { Miss } from "@/lib/core/bundle";
import type { Span } from "@/lib/core/language/lists";

export type Match = {
  right: boolean;
  miss: Miss | null;
  /** One plain sentence on why. */
  reason: string;
  /** Where the answer has the words that the verdict rests on, in order. */
  marks: [start: number, end: number][];
  /** Set where the rules could easily be mistaken, as with a paraphrase. A judge's verdict then counts for more. */
  unsure?: boolean;
};

function marksOf(spans: readonly Span[]): Match["marks"] {
  const marks: Match["marks"] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = marks.at(-1);
    if (last && start <= last[1] + 1) last[1] = Math.max(last[1], end);
    else marks.push([start, end]);
  }
  return marks;
}

export function stated(reason: string, spans: readonly Span[]): Match {
  return { right: true, miss: null, reason, marks: marksOf(spans) };
}

export function missed(miss: Miss, reason: string, spans: readonly Span[] = []): Match {
  return { right: false, miss, reason, marks: marksOf(spans) };
}

export const unsure = (match: Match): Match => ({ ...match, unsure: true });

const LONGEST_QUOTE = 60;

/** Part of a text, for a reason to name. */
export function quoted(text: string, { start, end }: Span): string {
  const words = text
    .slice(start, end)
    .replace(/\s+/g, " ")
    .replace(/^["“' ]+|["”'. ]+$/g, "");
  return `“${words.length > LONGEST_QUOTE ? `${words.slice(0, LONGEST_QUOTE)}…` : words}”`;
}

/**
 * A task's final status, where the upload has a verdict of its own. Judges are lenient, so their yes counts only where
 * the rules are unsure. Their no is seldom mistaken, and always counts.
 */
export function passesWith(match: Pick<Match, "right" | "unsure">, uploadedVerdictPassed: boolean): boolean {
  return uploadedVerdictPassed && (match.right || match.unsure === true);
}
