import { z } from "zod";
import { Mapping } from "./mapping";
import { Metric, Slug } from "./metric";
import { dimensionsIn } from "./rubric";
import { withServerJudge } from "./server-judge";

const WebAddress = z.url({ protocol: /^https?$/ });

/** Abilities of different benchmarks that test the same thing share a family, and so a board. */
export const Family = z.enum([
  "recall",
  "temporal",
  "multi-hop",
  "updating",
  "abstention",
  "user-understanding",
  "privacy",
  "emotional-support",
  "acting",
]);
export type Family = z.infer<typeof Family>;

const TrackRules = z.strictObject({
  description: z.string().default(""),
  grader: z.string(),
  /** Metric ids. The first is the headline, by which the track is ranked. */
  metrics: z.tuple([Slug], Slug),
  /** Metrics that have no bound on other tracks and are a share, from 0 to 1, on this one. */
  shares: z.array(Slug).optional(),
  /** The family of those tasks that name no ability. */
  family: Family.optional(),
  /** The benchmark's own task ids, which set the expected count where there is no key. */
  tasks: z.array(z.string()).optional(),
  /** How many tasks a full run has, where neither a key nor a list tells. */
  expected: z.int().positive().optional(),
  /** A slice whose values are never ranked together, such as the number of objectives in a summed score. */
  modeSlice: Slug.optional(),
  /** The benchmark's own rule drops a task that errored, so it is missing and does not score the worst value. */
  dropsErrors: z.boolean().default(false),
  /** What a reader must know to read its figures rightly, such as which scorers are ours. */
  note: z.string().optional(),
  /** What the server's own judge is told. */
  judgePrompt: z.string().optional(),
});

export const Track = TrackRules.extend({ id: Slug, name: z.string() });
export type Track = z.infer<typeof Track>;

export const Ability = z.strictObject({ id: Slug, name: z.string(), family: Family.optional() });
export type Ability = z.infer<typeof Ability>;

/** `values` gives the order in which they are shown, and `names` the headings of those that do not read well. */
const Slice = z.strictObject({
  id: Slug,
  name: z.string(),
  values: z.array(z.string()).optional(),
  names: z.record(z.string(), z.string()).optional(),
});

/** A figure quoted from a publication, on its metric's own scale: a rate is a fraction. */
export const PublishedFigure = z.strictObject({
  track: Slug,
  metric: Slug,
  system: z.string(),
  reasoner: z.string().optional(),
  /** The column that it stands in. The whole track if absent. */
  slice: z.string().optional(),
  value: z.number(),
  n: z.int().optional(),
  /** The same reasoner's figure without the memory method. */
  baselineValue: z.number().optional(),
  group: z.enum(["main", "superseded", "ablation", "reproduction"]).default("main"),
  source: z.string(),
  secondHand: z.boolean().default(false),
  /** The top of the source's own scale, where it gives marks such as 1.52 of 5. `value` is still a share. */
  outOf: z.number().positive().optional(),
  /** Who published it, and whether they wrote the benchmark, make the system or compete with it. */
  reportedBy: z.strictObject({ name: z.string(), role: z.enum(["authors", "vendor", "rival"]) }).optional(),
  judge: z.string().optional(),
  /** What a reader must know before setting it beside another figure. */
  note: z.string().optional(),
  url: WebAddress.optional(),
});
export type PublishedFigure = z.infer<typeof PublishedFigure>;

export const Benchmark = z
  .strictObject({
    id: Slug,
    name: z.string(),
    description: z.string().default(""),
    url: WebAddress.optional(),
    synthetic: z.boolean().default(false),
    tracks: z.array(Track).min(1),
    /** The rules for a track that is not listed, where forks add their own. */
    otherTracks: TrackRules.optional(),
    /** The track of a run that names none. No key grades it, but it borrows the questions and gold of any. */
    borrowingTrack: Slug.optional(),
    metrics: z.array(Metric).min(1),
    abilities: z.array(Ability).default([]),
    slices: z.array(Slice).default([]),
    /** How its result files are read, where the reader of rows cannot tell alone. */
    mapping: Mapping.optional(),
    published: z.array(PublishedFigure).default([]),
    /** Why its key's sessions and questions must not be handed out, and what to use in their place. */
    noExport: z.string().min(1).optional(),
    /** Where the authors keep the dataset file, and the hash that it must have. */
    dataset: z.strictObject({ url: WebAddress, sha256: z.hash("sha256"), licence: z.string().optional() }).optional(),
  })
  .overwrite(withServerJudge)
  .superRefine((benchmark, context) => {
    const need = (ids: { id: string }[], id: string, path: (string | number)[]): void => {
      const known = ids.map((item) => item.id);
      if (!known.includes(id))
        context.addIssue({ code: "custom", path, message: `expected one of ${known.join(", ")}` });
    };
    for (const [index, track] of benchmark.tracks.entries()) {
      for (const [place, id] of track.metrics.entries())
        need(benchmark.metrics, id, ["tracks", index, "metrics", place]);
    }
    for (const [index, figure] of benchmark.published.entries()) {
      need(benchmark.tracks, figure.track, ["published", index, "track"]);
      need(benchmark.metrics, figure.metric, ["published", index, "metric"]);
    }
    for (const list of ["tracks", "metrics", "abilities"] as const) {
      const ids = benchmark[list].map((item) => item.id);
      const repeat = ids.findIndex((id, index) => ids.indexOf(id) !== index);
      if (repeat >= 0)
        context.addIssue({ code: "custom", path: [list, repeat, "id"], message: "expected an id of its own" });
    }
  });
export type Benchmark = z.infer<typeof Benchmark>;

/** A definition as it is written, before defaults are filled in. */
export type Definition = z.input<typeof Benchmark>;

export function trackOf(benchmark: Benchmark, id: string): Track | undefined {
  const listed = benchmark.tracks.find((track) => track.id === id);
  const name = id === benchmark.borrowingTrack ? "Unnamed track" : id;
  return listed ?? (benchmark.otherTracks && { ...benchmark.otherTracks, id, name });
}

/** A track's metrics, with its headline first. Rubric dimensions that only these reports have come last. */
export function metricsOf(benchmark: Benchmark, track: Track, reports: readonly { metrics: object }[] = []): Metric[] {
  const defined = track.metrics
    .flatMap((id) => benchmark.metrics.find((metric) => metric.id === id) ?? [])
    .map(
      (metric): Metric => (track.shares?.includes(metric.id) ? { ...metric, range: [0, 1], unit: "percent" } : metric),
    );
  return [...defined, ...dimensionsIn(reports).filter(({ id }) => !track.metrics.includes(id))];
}

/** The first metric of the track with this id. Undefined if the benchmark has no such track. */
export function headlineMetricOf(benchmark: Benchmark, trackId: string): Metric | undefined {
  const track = trackOf(benchmark, trackId);
  return track && metricsOf(benchmark, track)[0];
}
