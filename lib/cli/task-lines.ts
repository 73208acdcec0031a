import { LRUCache } from "lru-cache";
import type { Pack, TaskRow } from "@/lib/local/pack";

/** A line of JSON for each task and trial, in the order of the upload, with its episode's entropy curve. */
export function* taskLines(pack: Pack): Generator<string> {
  const curves = new LRUCache<string, (number | null)[], TaskRow>({
    max: 10_000,
    memoMethod: (_name, _stale, { context: { episode, trial } }) =>
      pack.episode(episode ?? "", trial)?.outline.map(({ entropy }) => entropy?.value ?? null) ?? [],
  });
  for (const row of pack.rows()) {
    if (row.status === "missing") continue;
    const { id: task, trial, track, episode, status, scores, miss, cause, causeStep: step } = row;
    const curve = episode === null ? [] : curves.memo(`${trial} ${episode}`, { context: row });
    const entropy = curve.some((value) => value !== null) ? curve : null;
    yield JSON.stringify({ task, trial, track, episode, status, scores, miss, cause, step, entropy });
  }
}
