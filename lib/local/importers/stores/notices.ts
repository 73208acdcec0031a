import type { BundleRecord, Place } from "@/lib/core/bundle";
import { WHERE_IDS_ARE } from "@/lib/core/bundle";
import { countOf } from "@/lib/core/format-count";

type Why = { problem: string; remedy: string };

/** What came of one file: how many of its writes were tied to the run, and why any others were not. */
export type Outcome = { place: Place; tied: number; why?: Why };

/** `undated` counts the entries with no session, and `changes` the updates and deletes. */
export type Tally = { entries: number; undated: number; changes: number; conversations: number };

const NAME_THEM = `Give each entry its conversation's id, in a field or in its file's name. ${WHERE_IDS_ARE}`;

export const WHY = {
  empty: {
    problem: "no entry with a text was found in it.",
    remedy: 'Give each entry its words, in a field such as "text".',
  },
  noConversations: {
    problem: "the run's tasks belong to no conversation.",
    remedy: 'Score the run with a key that has its conversations, or give each result an "episode".',
  },
  unknownConversation: {
    problem: "no id, time or wording shows which conversation most of its entries are from.",
    remedy: NAME_THEM,
  },
  otherConversations: {
    problem: "it is about conversations that the run did not answer.",
    remedy: "Check that it is this run's store.",
  },
  severalRuns: {
    problem: "the upload has several runs, and nothing shows whose store it is.",
    remedy: "Put each run in a folder with its store, or add the store to its run with --memory or in Settings.",
  },
  ownSteps: {
    problem: "the run has steps of its own.",
    remedy: 'Put the memory in those steps, as "memory" or "changes".',
  },
  someLost: (lost: number): Why => ({
    problem: `nothing shows the conversation of ${countOf(lost, "entry", "entries")}, so a fact that only they hold will seem never to have been stored.`,
    remedy: NAME_THEM,
  }),
};

export function untiedNotice({ place, tied, why }: Outcome): BundleRecord[] {
  if (!why) return [];
  const message = `This memory store was ${tied ? "only partly" : "not"} used: ${why.problem}`;
  return [
    { kind: "notice", notice: { code: "untied-store", severity: "warning", message, remedy: why.remedy }, place },
  ];
}

const FILES_NAMED = 5;

export function storeNotice(
  files: string[],
  { entries, undated, changes, conversations }: Tally,
  answered: number,
): BundleRecord {
  const more = files.length > FILES_NAMED ? ` and ${countOf(files.length - FILES_NAMED, "more file")}` : "";
  const sentences = [
    `Memory was read from ${files.slice(0, FILES_NAMED).join(", ")}${more}:`,
    `${countOf(entries, "entry", "entries")}${changes ? ` and ${countOf(changes, "update or delete", "updates and deletes")}` : ""},`,
    `in ${conversations < answered ? `${conversations} of the run's ` : ""}${countOf(answered, "conversation")}.`,
    undated === 0
      ? "Each entry is tied to its session."
      : `${undated === entries ? "No entry has a" : `${countOf(undated, "entry has", "entries have")} no`} session that the key knows, so ${undated === 1 && entries > 1 ? "it shows" : "they show"} only in the final store.`,
  ];
  const remedy = undated
    ? "To see when each was stored, give it a session number, a turn id or its session's time."
    : undefined;
  return {
    kind: "notice",
    notice: { code: "memory-store", severity: "info", message: sentences.join(" "), remedy },
    place: { file: null },
  };
}
