import type { Cause } from "@/lib/core/bundle";
import type { Context } from "./context";
import { covers, joined } from "./history";
import type { Finding } from "./holds";
import { locate } from "./locate";
import { beside, nearestOf, quoted, tellingOf } from "./nearest";
import type { Need } from "./needs";
import type { Stay } from "./store";
import type { FactFate, Method, Passage } from "./types";
import { memoryOf, rewordedInContext, type Scene, type Search, searchContext, searchMemory } from "./whereabouts";

/** Names what became of one fact, from the evidence that `locate` gives. The rules are those of docs/diagnosis.md. */
export function fateOf(need: Need, scene: Scene): FactFate {
  const fate: FactFate = {
    text: need.words.text,
    replaces: need.replaced?.text ?? null,
    origin: need.origin,
    lifeline: { told: need.told, held: [], lost: null, asked: scene.asked },
    inMemory: null,
    inContext: null,
    telling: tellingOf(need),
    cause: "unknown",
    step: null,
    passage: null,
    gap: null,
  };
  if (need.words.detail.length === 0 && need.origin !== "evidence") fate.gap = "words";
  else if (scene.record.hasSnapshots) throughMemory(fate, need, scene);
  else if (scene.context) throughContext(fate, need, scene.context, scene);
  else fate.gap = "memory";
  fate.passage ??= fate.telling;
  return fate;
}

function throughMemory(fate: FactFate, need: Need, scene: Scene): void {
  const { record, asked, context } = scene;
  const now = asked ?? Infinity;
  const search = searchMemory(need, scene);
  const { findings, holders } = search;
  fate.lifeline.held = joined(holders.map(({ stay }) => stay));
  const span = fate.lifeline.held.findLast(({ from }) => from <= now);
  const current = holders.filter(({ stay }) => covers(stay, now));
  noteMethod(fate, need, search, current[0] ?? holders[0] ?? findings[0]);
  const because = (cause: Cause, step: number | null, shown?: Finding, source: Passage["source"] = "memory"): void => {
    fate.cause = cause;
    fate.step = step;
    fate.passage = shown ? quoted(shown, source) : null;
  };

  if (current[0]) {
    fate.inMemory = true;
    const entered = span?.from ?? null;
    const handed = current.find(({ sentence, stay }) => stay.pinned || context?.itemWith(sentence, stay.entry));
    const reworded = handed || !context ? undefined : rewordedInContext(need, findings, context, record);
    fate.inContext = handed || reworded ? true : context && false;
    if (reworded) because("misread", entered, reworded, "retrieved");
    else because(fate.inContext === false ? "not-retrieved" : "misread", entered, handed ?? current[0]);
    return;
  }

  const old = oldValueOf(need, scene);
  const doubt = findings.find(
    ({ holds, stay, sentence }) =>
      holds === "maybe" &&
      sentence !== old?.sentence &&
      (span ? stay.from >= (span.to ?? now) && covers(stay, now) : stay.from <= now),
  );
  const beyond = !span && !old && context ? rewordedInContext(need, findings, context, record) : undefined;
  if (beyond) {
    fate.inContext = true;
    because("misread", null, beyond, "retrieved");
  } else if (doubt || (search.gap && !old)) {
    leaveOpen(fate, need, search, doubt, "memory");
  } else if (span) {
    fate.inMemory = false;
    fate.lifeline.lost = span.to;
    because(
      "forgotten",
      span.to,
      holders.find(({ stay }) => stay.to === span.to),
    );
  } else {
    fate.inMemory = false;
    because(old ? "stale" : "never-stored", need.told, old);
    if (!old)
      fate.nearest = nearestOf(
        need,
        findings.filter(({ stay }) => stay.from <= now),
        "memory",
      );
  }
}

/** Without snapshots, all that the record shows is whether the reasoner was handed the fact. */
function throughContext(fate: FactFate, need: Need, context: Context, scene: Scene): void {
  const search = searchContext(need, context, scene);
  const [holder] = search.holders;
  const doubt = search.findings.find(({ holds }) => holds === "maybe");
  noteMethod(fate, need, search, holder);
  if (holder) {
    fate.inContext = true;
    fate.cause = "misread";
    fate.passage = quoted(holder, "retrieved");
  } else if (doubt || search.gap || context.hasUnquoted) {
    leaveOpen(fate, need, search, doubt, "retrieved");
  } else {
    fate.inContext = false;
    fate.cause = "not-in-context";
    fate.nearest = nearestOf(need, search.findings, "retrieved");
  }
}

function leaveOpen(
  fate: FactFate,
  need: Need,
  search: Search<Stay>,
  doubt: Finding | undefined,
  source: Passage["source"],
): void {
  fate.gap = doubt ? "doubt" : (search.gap ?? "doubt");
  fate.nearest = doubt ? beside(need, doubt, source) : nearestOf(need, search.findings, source);
  fate.passage = fate.nearest?.passage ?? null;
}

/** The statement that still has the value which the fact replaces. */
function oldValueOf(need: Need, { record, asked }: Scene): Finding | undefined {
  if (!need.replaced) return undefined;
  const old = { ...need, words: need.replaced, told: null, tellings: [], cited: false };
  return locate(old, memoryOf(record), record).find(
    ({ holds, stay }) => holds === "yes" && covers(stay, asked ?? Infinity),
  );
}

function noteMethod(
  fate: FactFate,
  need: Need,
  { byOpinion, doubtful }: Search<Stay>,
  best: Finding | undefined,
): void {
  const method: Method = best?.link === "source" ? "source" : need.cited ? "alignment" : "facts";
  fate.method = byOpinion ? "opinion" : method;
  if (doubtful) fate.doubtful = true;
}
