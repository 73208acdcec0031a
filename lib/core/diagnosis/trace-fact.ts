import type { Cause, FactProbe } from "@/lib/core/bundle";
import { covers } from "./history";
import type { Context } from "./in-context";
import { heldSpans, holdingsOf, passageInMemory } from "./in-memory";
import { matchesIn, weighIn } from "./match";
import type { Need } from "./needs";
import type { EpisodeRecord } from "./record";
import type { FactTrace, Passage } from "./types";

/** `context` is null where retrieval was not recorded. */
export type Scene = { record: EpisodeRecord; asked: number | null; context: Context | null };

/** Applies the rules of docs/diagnosis.md to one fact. */
export function traceFact(need: Need, scene: Scene): FactTrace {
  const { sought, replaced, origin, told, telling } = need;
  const trace: FactTrace = {
    text: sought.text,
    replaces: replaced?.text ?? null,
    origin,
    lifeline: { told, held: [], lost: null, asked: scene.asked },
    inMemory: null,
    inContext: null,
    telling,
    cause: "unknown",
    step: null,
    passage: telling,
    gap: null,
  };
  if (sought.value.length === 0) return { ...trace, gap: "words" };
  if (scene.record.hasSnapshots) return throughMemory(trace, need, scene);
  if (!scene.context) return { ...trace, gap: "memory" };
  const { present, passage } = scene.context.find(sought, told);
  const cause = present === null ? "unknown" : present ? "misread" : "not-in-context";
  return { ...trace, inContext: present, cause, passage: passage ?? telling, gap: present === null ? "doubt" : null };
}

function throughMemory(trace: FactTrace, need: Need, { record, asked, context }: Scene): FactTrace {
  const { sought, replaced, told } = need;
  const now = asked ?? Infinity;
  const search = { weigh: weighIn(record.memory), isName: record.isName };
  const matches = matchesIn(record.memory, sought, search);
  const holdings = holdingsOf(matches, need, record);
  const held = heldSpans(holdings);
  trace.lifeline.held = held;
  const because = (cause: Cause, step: number | null, passage: Passage | null): FactTrace => ({
    ...trace,
    cause,
    step,
    passage: passage ?? trace.telling,
    gap: cause === "unknown" ? "doubt" : null,
  });

  const current = holdings.filter((holding) => covers(holding, now));
  const sure = current.filter(({ match }) => match.sure);
  const span = held.findLast(({ from }) => from <= now);
  const [best] = sure;
  if (best) {
    trace.inMemory = true;
    const entered = span?.from ?? null;
    if (trace.origin === "protected") return because("leaked", entered, passageInMemory(best));
    const lookalikes = matches.filter((match) => !holdings.some((holding) => holding.match === match));
    const found = sure.some(({ pinned }) => pinned)
      ? { present: true, passage: null }
      : context?.findHeld(sought, sure, lookalikes, search);
    trace.inContext = found?.present ?? null;
    if (found?.present === null) return because("unknown", null, found.passage);
    return because(
      found?.present === false ? "not-retrieved" : "misread",
      entered,
      found?.passage ?? passageInMemory(best),
    );
  }

  // A doubtful sentence that stood beside the fact, or is its old value, is not the fact in other words.
  const olds = replaced
    ? holdingsOf(
        matchesIn(record.memory, replaced, search),
        { sought: replaced, told: null, telling: null, toldOfAnother: false },
        record,
      ).filter((old) => old.match.sure && covers(old, now))
    : [];
  const doubt = holdings.find(
    ({ from, to, match }) =>
      !match.sure &&
      from <= now &&
      !olds.some((old) => old.match.item === match.item) &&
      (span ? from >= (span.to ?? now) && (to === null || to > now) : from >= (told ?? from)),
  );
  if (doubt) return because("unknown", null, passageInMemory(doubt));
  trace.inMemory = false;
  if (span) {
    trace.lifeline.lost = span.to;
    const last = holdings.find(({ to, match }) => match.sure && to === span.to);
    return because("forgotten", span.to, last ? passageInMemory(last) : null);
  }
  return olds[0] ? because("stale", told, passageInMemory(olds[0])) : because("never-stored", told, null);
}

/** A harness asked the agent itself, so no text is matched. A fact that it later recalled did get in. */
export function traceProbe({ fact, step, written, read }: FactProbe, asked: number | null): FactTrace {
  const told = step ?? null;
  const stored = written || read;
  return {
    text: fact,
    replaces: null,
    origin: "probe",
    lifeline: { told, held: stored && told !== null ? [{ from: told, to: null }] : [], lost: null, asked },
    inMemory: stored,
    inContext: read,
    telling: null,
    cause: read ? "misread" : written ? "not-retrieved" : "never-stored",
    step: told,
    passage: null,
    gap: null,
  };
}
