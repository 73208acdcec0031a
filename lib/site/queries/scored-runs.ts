import type { Viewer } from "@/lib/site/auth/access";
import { Refusal } from "@/lib/site/store/refusal";
import { findPins } from "./board-snapshots";
import type { ComparedRun } from "./comparison";
import { findRun } from "./run";

/** `at` is a board's permanent link, and `scoring` an older scoring of the first run. */
type Asked = { at?: string; scoring?: string };

/** For a download, which unlike a page cannot say that it left a run out. So it has every run, or is refused. */
export async function requireScoredRuns(
  viewer: Viewer,
  ids: readonly string[],
  { at, scoring }: Asked = {},
): Promise<ComparedRun[]> {
  const pins = at === undefined ? undefined : await findPins(at);
  if (pins === null) throw new Refusal("not-found", "There is no such permanent link.");
  const runs: ComparedRun[] = [];
  for (const id of ids) {
    if (pins && !pins.scorings.has(id)) throw new Refusal("not-found", `The permanent link does not hold run ${id}.`);
    const run = await findRun(viewer, id, pins?.scorings.get(id) ?? (id === ids[0] ? scoring : undefined));
    if (!run) throw new Refusal("not-found", `There is no run ${id}, or it is private.`);
    if (!run.scoring) throw new Refusal("conflict", `Run ${id} has not been scored yet.`);
    runs.push({ ...run, scoring: run.scoring });
  }
  return runs;
}
