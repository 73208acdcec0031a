import type { Sentence } from "@/lib/core/language/sentences";
import { distinct } from "./fact-words";
import type { EpisodeRecord, Turn } from "./record";
import { weightOf } from "./words";

/** A word that more sentences have than this says little of where a statement came from. */
const COMMON = 60;
/** A session must account for this share of a statement, and for nearly as much as the session that fits best. */
const DRAWN = 0.4;
const NEARLY = 0.85;

const known = new WeakMap<EpisodeRecord, Map<string, Map<number, number>>>();

/** The sessions, up to the step `last`, from which a statement with no source and no date may have been written. */
export function originsOf(sentence: Sentence, last: number, record: EpisodeRecord): number[] {
  const byText = known.get(record) ?? new Map<string, Map<number, number>>();
  const fits = byText.get(sentence.text) ?? fitsOf(sentence, record);
  known.set(record, byText.set(sentence.text, fits));
  const earlier = [...fits].filter(([step]) => step <= last);
  const best = earlier.reduce((most, [, fit]) => Math.max(most, fit), 0);
  return earlier.filter(([, fit]) => fit >= Math.max(DRAWN, NEARLY * best)).map(([step]) => step);
}

/**
 * By step, the share of a statement's words that the session has, rare words weighing most. A note is mostly drawn
 * from one turn and partly from those around it, so a word counts in full in the best turn and half in another.
 */
function fitsOf({ terms }: Sentence, record: EpisodeRecord): Map<number, number> {
  const transcript = record.transcript();
  const [bySession, byTurn] = [new Map<number, number>(), new Map<Turn, number>()];
  let whole = 0;
  for (const term of distinct(terms)) {
    const said = term.kind === "date" ? null : transcript.having(term);
    if (!said || said.length > COMMON) continue;
    const weight = weightOf(term) * Math.log(1 + transcript.items.length / (1 + said.length));
    whole += 2 * weight;
    for (const step of new Set(said.map(({ step }) => step))) bySession.set(step, (bySession.get(step) ?? 0) + weight);
    for (const turn of new Set(said.map(({ turn }) => turn))) byTurn.set(turn, (byTurn.get(turn) ?? 0) + weight);
  }
  const fits = new Map<number, number>();
  for (const [turn, weight] of byTurn) {
    const step = turn.said[0]?.step ?? NaN;
    fits.set(step, Math.max(fits.get(step) ?? 0, (weight + (bySession.get(step) ?? 0)) / whole));
  }
  return fits;
}
