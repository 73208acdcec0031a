import { type Key, type Retrieved, retrievedChars } from "@/lib/core/bundle";
import { type Check, percent } from "./check";

/** Of the history's characters. Retrieving this much selects nothing. */
const NEARLY_ALL = 0.9;
/** Early in an episode any retrieval returns everything, so only a history of this many sessions tells. */
const FEWEST_SESSIONS = 5;

function namesAll(retrieved: Retrieved, sessions: number): boolean {
  if (typeof retrieved === "string" || retrieved.length < sessions) return false;
  const ids = retrieved.map((item) => (typeof item === "string" ? item : (item.id ?? "")));
  return new Set(ids.filter((id) => /^(?:session_|S)\d+$/.test(id))).size >= sessions;
}

/** Retrieval that hands over the whole history: by its size or, where it lists only sessions' ids, by their number. */
export function wholeHistory(key: Key | null): Check {
  let [seen, whole] = [0, 0];
  return {
    see({ retrieved }, { episode, step: asked = Infinity }) {
      if (retrieved === undefined || episode === undefined || !key?.sessions.has(episode)) return;
      const history = key.sessions.historyAt(episode, asked);
      if (history.sessions < FEWEST_SESSIONS) return;
      seen++;
      if (retrievedChars(retrieved) >= NEARLY_ALL * history.chars || namesAll(retrieved, history.sessions)) whole++;
    },
    notices() {
      if (whole <= seen / 2) return [];
      const message = `For ${percent(whole / seen)} of the tasks, what was retrieved is as large as the whole history, so nothing was selected.`;
      return [
        {
          code: "whole-history",
          severity: "warning",
          message,
          remedy: "If that is the intent, declare the run a full-history baseline.",
        },
      ];
    },
  };
}
