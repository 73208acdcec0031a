import type { TaskDetail } from "@/lib/local/pack";
import type { Excerpt } from "@/lib/site/api/episodes";
import { excerptOf, limitFor } from "./excerpt";
import { markerOf } from "./marker";

const MOST_ITEMS = 300;

/** `place` counts from 1. */
export type RetrievedItem = { place: number; id: string | undefined; excerpt: Excerpt };

/** What memory handed to the reasoner for a task, ready to show. `total` and `chars` count what is left out too. */
export function retrievedOf({ result, diagnosis }: TaskDetail): {
  items: RetrievedItem[];
  total: number;
  chars: number;
} {
  const given = result?.retrieved ?? [];
  const all =
    typeof given === "string"
      ? [{ id: undefined, text: given, path: "result.retrieved" }].filter(({ text }) => text)
      : given.map((item, at) =>
          typeof item === "string"
            ? { id: undefined, text: item, path: `result.retrieved.${at}` }
            : { ...item, path: `result.retrieved.${at}.text` },
        );
  const shown = all.slice(0, MOST_ITEMS);
  const [marker, limit] = [markerOf({ diagnosis }), limitFor(shown.map(({ text }) => text.length))];
  return {
    items: shown.map(({ id, text, path }, at) => ({
      place: at + 1,
      id,
      excerpt: excerptOf(text, path, marker(text), limit),
    })),
    total: all.length,
    chars: all.reduce((sum, { text }) => sum + text.length, 0),
  };
}
