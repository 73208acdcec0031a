import type { Ability, Benchmark, Family, PublishedFigure, Track } from "@/lib/core/benchmarks";

export const FAMILIES: Record<Family, { name: string; description: string }> = {
  recall: { name: "Recall", description: "Give back what was said once, long ago." },
  temporal: { name: "Temporal", description: "Know when things happened, and in what order." },
  "multi-hop": { name: "Multi-hop", description: "Join facts that were told apart." },
  updating: { name: "Updating", description: "Keep up with facts that change." },
  abstention: { name: "Abstention", description: "Decline what was never said, and nothing else." },
  "user-understanding": { name: "User understanding", description: "Infer what the user wants and has not said." },
  privacy: { name: "Privacy", description: "Pass on what is needed, and hold back what is protected." },
  "emotional-support": { name: "Emotional support", description: "Answer distress with what is known of the person." },
  acting: { name: "Acting", description: "Finish long tasks with tools while the history is being shortened." },
};

/** The abilities of a track that test a family. Where none has a family, `undefined` stands for the whole track. */
export function partsIn(family: Family, track: Track, abilities: readonly Ability[]): (string | undefined)[] {
  if (abilities.some((ability) => ability.family))
    return abilities.filter((ability) => ability.family === family).map(({ id }) => id);
  return track.family === family ? [undefined] : [];
}

export const testsFamily = ({ tracks, abilities }: Benchmark, family: Family): boolean =>
  [...tracks, ...abilities].some((part) => part.family === family);

/** A track's main published figures that measure a family. One over a track of several abilities measures none of them. */
export function publishedIn(family: Family, { published, abilities }: Benchmark, track: Track): PublishedFigure[] {
  return published.filter((figure) => {
    const own = abilities.find(({ id, name }) => figure.slice === id || figure.slice === name)?.family ?? track.family;
    return figure.track === track.id && figure.group === "main" && own === family;
  });
}
