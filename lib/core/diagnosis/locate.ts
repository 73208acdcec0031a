import type { Sentence } from "@/lib/core/language/sentences";
import { Comparer } from "./comparison";
import { type Finding, HALF_STATED, holdsAlone, holdTogether, isFromTelling } from "./holds";
import { linkOf } from "./link";
import type { Need } from "./needs";
import type { EpisodeRecord, Said } from "./record";
import type { Stay, Store } from "./store";

/** Finds the statements that bear on a fact, the best first. It gives evidence, and names no cause. */
export function locate<Kept extends Stay>(need: Need, store: Store<Kept>, record: EpisodeRecord): Finding<Kept>[] {
  const { words, tellings, cited, told } = need;
  const comparer = new Comparer(words, tellings, store.index, store.isName);
  const fromSessions = cited ? tellings.flatMap(({ step }) => store.storedFrom(step)) : [];
  const findings: Finding<Kept>[] = [];
  for (const { sentence, stays } of new Set([...fromSessions, ...comparer.candidates(store.index, HALF_STATED)])) {
    const comparison = comparer.compare(sentence);
    const quotes = tellings.some((telling) => isQuoted(telling, sentence));
    for (const stay of stays) {
      // What was gone before the telling is an earlier time that the value was true.
      if (!cited && told !== null && stay.to !== null && stay.to <= told) continue;
      const link = linkOf(need, sentence, comparison.hits, stay, record);
      const finding: Finding<Kept> = { ...comparison, sentence, stay, link, quotes, holds: "no" };
      finding.holds = holdsAlone(finding, need);
      findings.push(finding);
    }
  }
  holdTogether(findings, comparer);
  return findings.sort((a, b) => scoreOf(b) - scoreOf(a));
}

const scoreOf = (finding: Finding): number =>
  Number(finding.quotes) + finding.detail + finding.topic + (isFromTelling(finding) ? 0.2 + finding.echo / 2 : 0);

/** A shorter sentence may recur by chance, unless the statement was stored on the telling's day. */
const SHORTEST_QUOTE = 20;

function isQuoted({ sentence: told }: Said, statement: Sentence): boolean {
  // Each system words an image's caption in its own frame.
  const words = told.text.replace(/^\[Image: |[\].!?]+$/g, "");
  if (!words || !statement.text.includes(words)) return false;
  return words.length >= SHORTEST_QUOTE || (told.today() !== null && told.today() === statement.today());
}
