import type { Sentence } from "@/lib/core/language/sentences";
import type { Need } from "./needs";
import { originsOf } from "./origin";
import type { EpisodeRecord, Said } from "./record";
import type { Stay } from "./store";
import { isAmong, share, type Term } from "./words";

/**
 * How a statement is tied to a fact's telling. It names the turn as its `source`; or it was written from that
 * `session`; or it was written `later`, and no other session accounts for it; or it comes from `elsewhere`.
 */
export type Link = "source" | "session" | "later" | "elsewhere";

/** `hits` are the statement's terms that give the fact's detail. */
export function linkOf(need: Need, sentence: Sentence, hits: readonly Term[], stay: Stay, record: EpisodeRecord): Link {
  const { tellings, told } = need;
  const { from, source = [] } = stay;
  if (tellings.some(({ turn }) => turn.id !== undefined && source.includes(turn.id))) return "source";
  const steps = tellings.length ? tellings.map(({ step }) => step) : told === null ? [] : [told];
  if (steps.length === 0) return need.cited ? "elsewhere" : "later";
  if (source.some((id) => steps.includes(record.stepOfTurn(id) ?? NaN))) return "session";
  if (source.some((id) => record.stepOfTurn(id) !== undefined)) return "elsewhere";
  if (from !== null && steps.includes(from)) return "session";
  if (from !== null && from < Math.min(...steps)) return "elsewhere";

  // An entry that was written or retrieved later may carry the date of the session that it came from.
  const day = need.cited || from === null ? sentence.today() : null;
  if (day !== null && (from === null || day !== record.dayOf(from))) {
    if (steps.some((step) => record.dayOf(step) === day)) return "session";
    if (record.hasSessionOn(day)) return "elsewhere";
  }
  if (need.cited) {
    const origins = originsOf(sentence, from ?? Infinity, record);
    const isOwn = from !== null && origins.includes(from);
    return !isOwn && origins.some((step) => steps.includes(step)) ? "session" : "elsewhere";
  }
  if (from === null) return repeatsAnother(sentence, hits, steps, record) ? "elsewhere" : "later";
  const ownSession = record.transcript(from);
  const cameUp = (hit: Term): boolean => ownSession.having(hit).some((said) => isAmong(said.sentence.terms, hit));
  return ownSession.items.length > 0 && hits.every(cameUp) ? "elsewhere" : "later";
}

/** Whether an undated statement is, nearly word for word, something that another session said. */
function repeatsAnother({ terms }: Sentence, [hit]: readonly Term[], steps: number[], record: EpisodeRecord): boolean {
  const says = ({ step, sentence }: Said): boolean => !steps.includes(step) && share(terms, sentence.terms) >= 0.8;
  return hit !== undefined && record.transcript().having(hit).some(says);
}
