import { type Sentence, sentencesOf } from "@/lib/core/language/sentences";
import type { ReplayedStep } from "@/lib/core/trace/episode";
import type { Span } from "./types";

/** One unbroken time that a sentence spent in an entry. */
export type Stay = Span & { entry: string; pinned: boolean; source?: readonly string[] };
export type Remembered = { sentence: Sentence; stays: Stay[] };

/** Every sentence that memory ever held, once, however often its entry was rewritten around it. */
export function historyOf(steps: readonly ReplayedStep[]): Remembered[] {
  const sentences = new Map<string, Remembered>();
  const open = new Map<string, Map<Remembered, Stay>>();
  for (const { step, time, delta } of steps) {
    for (const { id, text = "", pinned = false, source } of delta.changes) {
      const before = open.get(id);
      const after = new Map<Remembered, Stay>();
      for (const sentence of sentencesOf(text, time)) {
        const name = sentence.lead ? `${sentence.lead}\n${sentence.text}` : sentence.text;
        const remembered = sentences.get(name) ?? { sentence, stays: [] };
        if (remembered.stays.length === 0) sentences.set(name, remembered);
        if (after.has(remembered)) continue;
        const kept = before?.get(remembered);
        const stay = kept?.pinned === pinned ? kept : { from: step, to: null, entry: id, pinned, source };
        stay.source = source;
        if (stay !== kept) remembered.stays.push(stay);
        after.set(remembered, stay);
      }
      for (const [remembered, stay] of before ?? []) if (after.get(remembered) !== stay) stay.to = step;
      if (after.size) open.set(id, after);
      else open.delete(id);
    }
  }
  return [...sentences.values()];
}

export const covers = ({ from, to }: Span, step: number): boolean => from <= step && (to === null || step < to);

/** Joins spans that touch or overlap: a fact that moves to another entry within one step was never lost. */
export function joined(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const { from, to } of spans.toSorted((a, b) => a.from - b.from)) {
    const last = result.at(-1);
    if (from === to) continue;
    if (!last || (last.to !== null && last.to < from)) result.push({ from, to });
    else if (last.to !== null) last.to = to === null ? null : Math.max(last.to, to);
  }
  return result;
}
