import { type HiddenKeys, hiddenVersionOn, NO_SECRECY, type Secrecy } from "@/lib/core/secrecy";
import { canSeeTasks, type Viewer } from "@/lib/site/auth/access";
import { siteBenchmarks } from "@/lib/site/store/benchmarks";
import { catalog } from "@/lib/site/store/catalog";
import { versionsByTrack } from "@/lib/site/store/keys";
import { remembered } from "@/lib/site/store/remembered";

/** Selects of a scoring's tracks what `secrecyOf` reads. */
export const GRADED_TRACKS = { select: { track: true, keyVersion: { select: { id: true, hidden: true } } } } as const;

export const hiddenKeys: () => Promise<HiddenKeys> = remembered(async (): Promise<HiddenKeys> => {
  const all = await catalog().keyVersion.findMany({ orderBy: { version: "desc" }, omit: { errata: true } });
  const ids = new Set(all.filter(({ hidden }) => hidden).map(({ benchmark }) => benchmark));
  const benchmarks = ids.size ? await siteBenchmarks() : [];
  const keyed = Array.from(ids, (id) => ({
    id,
    benchmark: benchmarks.find((benchmark) => benchmark.id === id),
    byTrack: versionsByTrack(all.filter(({ benchmark }) => benchmark === id)),
  }));
  return (id, track) => {
    const found = keyed.find((candidate) => candidate.id === id);
    return found && hiddenVersionOn(found.benchmark, track, found.byTrack);
  };
});

/** Nothing is withheld from an admin, except on boards, which are the same for everyone. */
export const secrecyFor = (viewer: Viewer, secrecy: Secrecy): Secrecy =>
  canSeeTasks(viewer, secrecy) ? NO_SECRECY : secrecy;
