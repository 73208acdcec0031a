import MiniSearch from "minisearch";
import type { Entry } from "@/lib/core/trace";
import { stopWords } from "../wording";
import { COMPACT_TO, linesOf, type Memory, tokensIn } from "./memory";

/** Keeps sessions word for word. Past its budget it drops the oldest. */
export function transcript(budget: number): Memory {
  const sessions: Entry[][] = [];
  return {
    observe(session) {
      sessions.push(linesOf(session).map(({ id, text }) => ({ id, text, pinned: true })));
      if (tokensIn(sessions.flat()) <= budget) return;
      while (sessions.length > 1 && tokensIn(sessions.flat()) > budget * COMPACT_TO) sessions.shift();
    },
    entries: () => sessions.flat(),
  };
}

const STOP_WORDS = new Set(stopWords);

/** Keeps every line but the assistant's own, and hands over those that BM25 ranks highest for the question. */
export function retrieval(topK: number): Memory {
  const entries: Entry[] = [];
  const index = new MiniSearch<Entry>({
    fields: ["text"],
    processTerm: (term) => (STOP_WORDS.has(term.toLowerCase()) ? null : term.toLowerCase()),
  });
  return {
    observe(session) {
      const added = linesOf(session).flatMap(({ id, text, role }) => (role === "assistant" ? [] : { id, text }));
      entries.push(...added);
      index.addAll(added);
    },
    entries: () => entries,
    recall(question) {
      const best = index.search(question).slice(0, topK);
      return entries.filter(({ id }) => best.some((hit) => hit.id === id));
    },
  };
}
