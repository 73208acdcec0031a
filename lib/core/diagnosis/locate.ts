import { flattened } from "@/lib/core/flattened";
import type { Sentence } from "@/lib/core/language/sentences";
import { Comparer, type Comparison, STATED } from "./comparison";
import { type Finding, HALF_STATED, holdsAlone, holdTogether, isFromTelling, SAME_EVENT, tieOf } from "./holds";
import { linkOf } from "./link";
import type { Need } from "./needs";
import type { EpisodeRecord } from "./record";
import type { Statement, Stay, Store } from "./store";

/** Finds the statements that bear on a fact, the best first. It gives evidence, and names no cause. */
export function locate<Kept extends Stay>(need: Need, store: Store<Kept>, record: EpisodeRecord): Finding<Kept>[] {
  const comparer = new Comparer(need.words, need.tellings, store.index, store.isName);
  const isQuoted = quoteFinderOf(need);
  const findings: Finding<Kept>[] = [];
  const seen = new Set<Statement<Kept>>();
  const read = (statements: readonly Statement<Kept>[]): void => {
    for (const statement of statements) {
      if (!seen.has(statement))
        findings.push(...findingsOf(statement, need, comparer, isQuoted(statement.sentence), record));
      seen.add(statement);
    }
  };
  const mayBear = (statement: Statement<Kept>): boolean =>
    !seen.has(statement) && (comparer.isRelated(statement.sentence) || isQuoted(statement.sentence));
  read(comparer.candidates(store.index, HALF_STATED));
  // A statement may hold the fact with none of its words. Keys with evidence have many such facts.
  const isHeld = (): boolean => findings.some(({ holds }) => holds === "yes");
  const aligned = need.cited || !isHeld() ? [...new Set(alignedWith(need, store))] : [];
  read(aligned.filter(mayBear));
  if (!isHeld()) {
    // "Has a puppy" shares no word with "adopted a dog". With so little to tie it to the telling, it leaves a doubt.
    const reworded = aligned.filter(({ sentence }) => comparer.isRewordedBy(sentence));
    read(reworded);
    for (const finding of findings) {
      const isDoubt = finding.holds === "no" && isFromTelling(finding) && !finding.someoneElses;
      if (isDoubt && reworded.some(({ sentence }) => sentence === finding.sentence)) finding.holds = "maybe";
    }
  }
  holdTogether(findings, comparer);
  return findings.sort((a, b) => scoreOf(b) - scoreOf(a));
}

/** A commoner word would bring in much of memory. */
const MOST_WITH_A_WORD = 30;

/**
 * The statements from the sessions that told a fact. Where those are unknown, or memory was written only later,
 * the statements with the rarer words of the question or the telling.
 */
function alignedWith<Kept extends Stay>({ tellings, told, words, cited }: Need, store: Store<Kept>): Statement<Kept>[] {
  const steps = new Set([...tellings.map(({ step }) => step), ...(told === null ? [] : [told])]);
  const stored = [...steps].map((step) => store.storedFrom(step));
  if (steps.size > 0 && (!cited || stored.every(({ length }) => length > 0))) return flattened(stored);
  const terms = [...words.topic, ...flattened(tellings.map(({ sentence }) => sentence.terms))];
  const rarer = terms.map((term) => store.index.having(term)).filter(({ length }) => length <= MOST_WITH_A_WORD);
  return flattened([...stored, ...rarer]);
}

function findingsOf<Kept extends Stay>(
  { sentence, stays }: Statement<Kept>,
  need: Need,
  comparer: Comparer,
  quotes: boolean,
  record: EpisodeRecord,
): Finding<Kept>[] {
  const { cited, told, words } = need;
  const exact = comparer.compare(sentence);
  let loose: Comparison | undefined;
  const findings: Finding<Kept>[] = [];
  for (const stay of stays) {
    // What was gone before the telling is an earlier time that the value was true.
    if (!cited && told !== null && stay.to !== null && stay.to <= told) continue;
    const link = linkOf(need, sentence, exact.hits, stay, record);
    const mayBeReworded = link !== "elsewhere" && exact.detail < 1 && !words.isTime && tieOf(exact) >= SAME_EVENT;
    if (mayBeReworded) loose ??= comparer.compare(sentence, true);
    // A synonym for only a part of the detail is often chance, unless the statement also echoes the telling.
    const { detail, hits, topic, echo, ambiguous, flawed, someoneElses } =
      mayBeReworded && loose && (loose.detail >= STATED || loose.echo >= SAME_EVENT) ? loose : exact;
    const finding: Finding<Kept> = {
      sentence,
      stay,
      link,
      quotes,
      holds: "no",
      detail,
      hits,
      topic,
      echo,
      ambiguous,
      flawed,
      someoneElses,
    };
    finding.holds = holdsAlone(finding, need);
    findings.push(finding);
  }
  return findings;
}

const scoreOf = (finding: Finding): number =>
  Number(finding.quotes) + finding.detail + finding.topic + (isFromTelling(finding) ? 0.2 + finding.echo / 2 : 0);

/** A shorter sentence may recur by chance, unless the statement was stored on the telling's day. */
const SHORTEST_QUOTE = 20;

/** Each system puts an image's caption in a frame of its own, and may drop a sentence's last mark. */
const FRAME = /^\[Image: |[\].!?]+$/g;

/** Tells whether a statement has one of the fact's tellings word for word. */
function quoteFinderOf({ tellings }: Need): (statement: Sentence) => boolean {
  const quotable = tellings.map(({ sentence }) => ({ told: sentence, words: sentence.text.replace(FRAME, "") }));
  return (statement) =>
    quotable.some(({ told, words }) => {
      if (statement.text.length < told.text.length / 2) return false;
      if (!words || !statement.text.includes(words)) return false;
      return words.length >= SHORTEST_QUOTE || (told.today() !== null && told.today() === statement.today());
    });
}
