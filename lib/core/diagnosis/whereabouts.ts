import { doubtOfAbsence, sampleOf } from "./absence";
import { STATED } from "./comparison";
import { type Context, withoutEnds } from "./context";
import type { Stay as MemoryStay } from "./history";
import type { Finding } from "./holds";
import { locate } from "./locate";
import type { Need } from "./needs";
import type { EpisodeRecord } from "./record";
import { type Candidate, doubtOf, type OpinionOn, shortList } from "./second-opinion";
import type { Stay, Store } from "./store";
import type { Gap } from "./types";
import { mayHave } from "./words";

/** One task's surroundings. `context` is null where retrieval was not recorded. */
export type Scene = {
  record: EpisodeRecord;
  question: string;
  asked: number | null;
  context: Context | null;
  opinionOn?: OpinionOn;
};

/** What a search of one store showed. `gap` says why finding no holder would prove nothing. */
export type Search<Kept extends Stay> = {
  findings: Finding<Kept>[];
  holders: Finding<Kept>[];
  gap: Gap | null;
  doubtful: boolean;
  byOpinion: boolean;
};

/** A holder with this share of the detail needs no second opinion. */
const CLEAR = 0.8;

function search<Kept extends Stay>(need: Need, store: Store<Kept>, written: () => string, scene: Scene): Search<Kept> {
  const { record, asked, question, opinionOn } = scene;
  const now = asked ?? Infinity;
  const findings = locate(need, store, record);
  const holders = findings.filter(({ holds }) => holds === "yes");
  const known = holders.filter(({ stay }) => (stay.from ?? -Infinity) <= now);
  const gap = known.length ? null : doubtOfAbsence(need, findings, written, record);
  const isClear = ({ quotes, detail, ambiguous }: Finding): boolean =>
    quotes || (detail >= CLEAR && !(ambiguous && need.cited));
  // Where nothing was stored from the telling and nothing looks like the fact, a model would have nothing to read.
  const isOpen = !known.some(isClear) && (findings.length > 0 || gap !== null || need.cited);
  const doubtful = (isOpen || findings.some(({ holds }) => holds === "maybe")) && store.index.items.length > 0;
  const found = { findings, holders, gap, doubtful, byOpinion: false };
  if (!found.doubtful || !opinionOn) return found;

  const candidates = shortList(need, findings, store, now);
  const opinion = candidates.length ? opinionOn(doubtOf(question, need, candidates)) : undefined;
  if (opinion === undefined) return found;
  const settled = { gap: null, doubtful: true, byOpinion: true };
  const rest = findings.map((finding) => ({
    ...finding,
    holds: finding.holds === "yes" && opinion !== "none" ? finding.holds : ("no" as const),
  }));
  if (opinion === "none") return { ...settled, findings: rest, holders: [] };
  const chosen = candidates[Number(opinion.entry) - 1];
  return chosen ? { ...settled, findings: rest, holders: [quotedBy(chosen, opinion.quote), ...holders] } : found;
}

/** The candidate that an opinion names, as a holder with the quoted words marked. */
function quotedBy<Kept extends Stay>({ sentence, stay }: Candidate<Kept>, quote: string): Finding<Kept> {
  const start = sentence.text.indexOf(quote);
  const hits = start < 0 ? [] : [{ key: quote, kind: "word" as const, start, end: start + quote.length }];
  const comparison = { detail: 1, hits, topic: 1, echo: 0, ambiguous: false, flawed: false, someoneElses: false };
  return { ...comparison, sentence, stay, link: "elsewhere", quotes: false, holds: "yes" };
}

export const memoryOf = (record: EpisodeRecord): Store<MemoryStay> => ({
  index: record.memory,
  storedFrom: (step) => record.storedFrom(step),
  isName: record.isName,
});

/** Looks for a fact in all that memory ever held. */
export function searchMemory(need: Need, scene: Scene): Search<MemoryStay> {
  const { record } = scene;
  const written = (): string => {
    const own = need.told === null ? [] : record.storedFrom(need.told);
    return sampleOf((own.length ? own : record.memory.items).slice(0, 20).map(({ sentence }) => sentence.text));
  };
  return search(need, memoryOf(record), written, scene);
}

/** Looks for a fact in what was retrieved, in a run without snapshots. */
export function searchContext(need: Need, context: Context, scene: Scene): Search<Stay> {
  return search(need, context.store, () => sampleOf(context.items.map(({ text }) => text)), scene);
}

/**
 * A retrieved statement that holds the fact and quotes no sentence that memory's own search has already judged.
 * Some systems reword what they retrieve, or retrieve from more than their snapshots show.
 */
export function rewordedInContext(
  need: Need,
  judged: readonly Finding[],
  context: Context,
  record: EpisodeRecord,
): Finding | undefined {
  const isFromMemory = ({ text }: { text: string }): boolean => record.hasEntry(text);
  const others = context.items.filter((item) => !isFromMemory(item));
  if (!others.some(({ text }) => mayHave(text, need.words.detail, STATED) || need.cited)) return undefined;
  return locate(need, context.store, record).find(
    ({ holds, sentence }) =>
      holds === "yes" &&
      others.some(({ text }) => text.includes(sentence.text)) &&
      !judged.some((other) => sentence.text.includes(withoutEnds(other.sentence.text))),
  );
}
