import {
  type BundleRecord,
  MANIFEST_NAMES,
  type Manifest,
  MOST_CHARS,
  type Place,
  type Result,
  type Step,
  textOf,
} from "@/lib/core/bundle";
import { formatCount } from "@/lib/core/format-count";
import { pastLimit } from "@/lib/local/files/limits";

/**
 * What one run may hold. Each is at least ten times what real runs bring, and keeps one upload from stalling the site.
 * Texts that are not named here, such as an answer or a message, are bounded by the limit on a line.
 */
export const RUN_LIMITS = {
  nameChars: { most: MOST_CHARS.name, of: "characters in a name" },
  idChars: { most: MOST_CHARS.id, of: "characters in an id, a link or a slice's value" },
  notesChars: { most: MOST_CHARS.notes, of: "characters in a run's notes" },
  manifestChars: { most: 5_000_000, of: "characters in a manifest" },
  goldChars: { most: 2_000_000, of: "characters in a gold answer" },
  runs: { most: 2000, of: "runs in an upload" },
  results: { most: 10_000_000, of: "results in a run" },
  claims: { most: 10_000, of: "claims in a run" },
  tracks: { most: 1000, of: "tracks in a run" },
  abilities: { most: 5000, of: "abilities in a run" },
  trials: { most: 2000, of: "trials in a run" },
  sliceNames: { most: 500, of: "names of slices in a run" },
  sliceValues: { most: 100_000, of: "values of slices in a run" },
  measures: { most: 1000, of: "names of measures and rubric dimensions in a run" },
  listed: { most: 10_000, of: "facts, checks, options or other listed items in a task" },
  retrieved: { most: 200_000, of: "retrieved items in a task" },
  steps: { most: 500_000, of: "steps in an episode" },
  entries: { most: 500_000, of: "messages, memory entries or changes in a step" },
} as const;

type Limit = keyof typeof RUN_LIMITS;

const REMEDIES: Partial<Record<Limit, string>> = {
  tracks: "A track is a set of tasks that is ranked as one. Give what differs from task to task as metadata.",
  abilities: "An ability is shared by many tasks. Give what differs from task to task as metadata.",
  sliceNames: "A slice is shared by many tasks. Give what differs from task to task as metadata.",
  runs: "Send them in several uploads.",
};

/** Refuses a size past its limit. `field` is where it was found. */
export function requireWithin(limit: Limit, size: number, field: string, place: Place): void {
  const { most, of } = RUN_LIMITS[limit];
  if (size <= most) return;
  const remedy = REMEDIES[limit] ?? (limit.endsWith("Chars") ? "Shorten it." : "Send fewer, or split the run.");
  const path = [place.path, field].filter(Boolean).join(", ");
  throw pastLimit({ ...place, path }, `${formatCount(most)} ${of}`, remedy);
}

export function requireSmallManifest(manifest: Manifest, place: Place): void {
  for (const name of MANIFEST_NAMES) requireWithin("nameChars", manifest[name]?.length ?? 0, `"${name}"`, place);
  requireWithin("nameChars", manifest.judge?.model.length ?? 0, '"judge"', place);
  requireWithin("nameChars", manifest.probe?.model?.length ?? 0, '"probe"', place);
  requireWithin("idChars", manifest.url?.length ?? 0, '"url"', place);
  requireWithin("notesChars", manifest.notes?.length ?? 0, '"notes"', place);
  requireWithin("manifestChars", JSON.stringify(manifest).length, "the manifest", place);
}

export function requireSmallStep({ time, messages, memory, changes }: Step, place: Place): void {
  requireWithin("nameChars", time?.length ?? 0, '"time"', place);
  requireWithin("entries", messages?.length ?? 0, '"messages"', place);
  requireWithin("entries", Array.isArray(memory) ? memory.length : 0, '"memory"', place);
  requireWithin("entries", changes?.length ?? 0, '"changes"', place);
}

const LISTS = ["facts", "protected", "required", "options", "evidence", "checks", "criteria", "factProbes"] as const;

/** Counts a run's records as they stream by, and refuses the first that passes a limit. */
export class RunMeter {
  private readonly seen = new Map<Limit, Set<string | number>>();
  private readonly stepsOfEpisode = { episode: "", trial: 0, count: 0 };
  private results = 0;
  private claims = 0;

  add(record: BundleRecord): void {
    if (record.kind === "result") this.addResult(record.result, record.place);
    else if (record.kind === "step") this.addStep(record.line ?? record.step, record.place);
    else if (record.kind === "claim") {
      const { track, metric, ability, slice, unchecked } = record.claim;
      requireWithin("claims", ++this.claims, '"claims"', record.place);
      for (const text of [track, metric, ability, slice?.name, slice?.value, unchecked])
        requireWithin("idChars", text?.length ?? 0, '"claims"', record.place);
    }
  }

  private addResult(result: Result, place: Place): void {
    const { task, episode, cluster, gold, retrieved, slices, measures, verdict } = result;
    requireWithin("results", ++this.results, "", place);
    requireWithin("idChars", task.length, '"task"', place);
    requireWithin("idChars", episode?.length ?? 0, '"episode"', place);
    requireWithin("idChars", cluster?.length ?? 0, '"cluster"', place);
    requireWithin("goldChars", textOf(gold).length, '"gold"', place);
    if (Array.isArray(retrieved)) requireWithin("retrieved", retrieved.length, '"retrieved"', place);
    for (const list of LISTS) if (result[list]) requireWithin("listed", result[list].length, `"${list}"`, place);
    this.addName("tracks", result.track, '"track"', place);
    this.addName("abilities", result.ability, '"ability"', place);
    this.addName("trials", result.trial, '"trial"', place);
    for (const name in slices) {
      this.addName("sliceNames", name, '"slices"', place);
      this.addName("sliceValues", slices[name], '"slices"', place);
    }
    for (const name in measures) this.addName("measures", name, '"measures"', place);
    if (typeof verdict === "object") for (const name in verdict) this.addName("measures", name, '"verdict"', place);
  }

  /** The sizes within a step are checked once it has been parsed, by `requireSmallStep`. */
  private addStep({ episode, trial = 0 }: Pick<Step, "episode" | "trial">, place: Place): void {
    const current = this.stepsOfEpisode;
    if (current.episode !== episode || current.trial !== trial) Object.assign(current, { episode, trial, count: 0 });
    requireWithin("steps", ++current.count, "", place);
    requireWithin("idChars", episode.length, '"episode"', place);
    this.addName("trials", trial, '"trial"', place);
  }

  private addName(limit: Limit, name: string | number | undefined, field: string, place: Place): void {
    const names = this.seen.get(limit) ?? new Set();
    if (name === undefined || names.has(name)) return;
    requireWithin(limit === "sliceValues" ? "idChars" : "nameChars", String(name).length, field, place);
    this.seen.set(limit, names.add(name));
    requireWithin(limit, names.size, field, place);
  }
}
