import type { Grader } from "./grader";

/** Upstream reports recall at several depths, of which this is the usual one. */
const ITEMS_COUNTED = 10;

/** A turn's id is its session's, with the turn's number after it. */
const sessionOfTurn = (id: string): string => id.replace(/_\d+$/, "");

/** Whether retrieval reached all, and any, of the sessions with evidence. Items are named by session or by turn. */
export const evidenceSessions: Grader = {
  basis: "rule",
  usesGold: false,
  grade({ retrieved }, { evidence, unanswerable }) {
    if (!Array.isArray(retrieved) || !evidence?.length || unanswerable) return null;
    const ids = retrieved.slice(0, ITEMS_COUNTED).flatMap((item) => (typeof item === "string" ? [] : (item.id ?? [])));
    // A memory system's own ids name no session, and would pass for a search that found nothing.
    if (retrieved.length && !ids.some((id) => /^answer_|^sharegpt_|^ultrachat_|^[\da-f]{8}_\d+(_\d+)?$/.test(id)))
      return null;
    const reached = new Set(ids.flatMap((id) => [id, sessionOfTurn(id)]));
    const found = evidence.map((turn) => reached.has(sessionOfTurn(turn)));
    return { measures: { all: Number(found.every(Boolean)), any: Number(found.some(Boolean)) } };
  },
};
