import { z } from "zod";
import { Finding } from "./finding";
import { Funnel } from "./funnel";
import { Baseline } from "./manifest";
import { Reading } from "./reading";
import { StoredName } from "./values";

export const Trust = z.enum(["rescored", "checked", "reported"]);
export type Trust = z.infer<typeof Trust>;

export const Cause = z.enum([
  "leaked",
  "forgotten",
  "stale",
  "never-stored",
  "not-retrieved",
  "misread",
  "not-in-context",
  "unknown",
]);
export type Cause = z.infer<typeof Cause>;

/** What kind of wrong a failed answer is. Unlike a cause, it needs no trace. */
export const Miss = z.enum(["refused", "incomplete", "vague", "wrong-date", "wrong", "error", "should-decline"]);
export type Miss = z.infer<typeof Miss>;

export const MissCounts = z.partialRecord(Miss, z.int());
export type MissCounts = z.infer<typeof MissCounts>;

/** Where `match` and the upload's own judge disagree, the one that accepts the answer. */
export const Dispute = z.enum(["judge-only", "match-only"]);
export type Dispute = z.infer<typeof Dispute>;

/** A value with its 95% interval. Null bounds mean that the interval is unknown. */
export const Estimate = z.object({ value: z.number(), low: z.number().nullable(), high: z.number().nullable() });
export type Estimate = z.infer<typeof Estimate>;

export const Figure = Estimate.extend({ n: z.int() });
export type Figure = z.infer<typeof Figure>;

/** The server's judge: its model, and the version of the prompt. */
export const JudgeName = z.object({ model: z.string(), prompt: z.string() });
export type JudgeName = z.infer<typeof JudgeName>;

export const MetricReport = Figure.extend({
  trust: Trust,
  /** Some of its scores are verdicts that came with the upload. */
  byVerdicts: z.literal(true).optional(),
  /** Only on `server-judge`. */
  judge: JudgeName.optional(),
  gain: Estimate.nullable(),
  abilities: z.record(z.string(), Figure),
  /** By the slice's name, then its value. */
  slices: z.record(z.string(), z.record(z.string(), Figure)),
});
export type MetricReport = z.infer<typeof MetricReport>;

export const CauseCounts = z.partialRecord(Cause, z.int());
export type CauseCounts = z.infer<typeof CauseCounts>;

/** One point of a reliability chart: rows of similar confidence, and how often they were right. */
export const ReliabilityBin = z.object({ confidence: z.number(), accuracy: z.number(), n: z.int() });
export type ReliabilityBin = z.infer<typeof ReliabilityBin>;

export const TrackReport = z.object({
  track: z.string(),
  answered: z.int(),
  expected: z.int().nullable(),
  /** Only the metrics that some task could be graded on. */
  metrics: z.record(z.string(), MetricReport),
  /** The mean number of words in an answer. */
  answerWords: z.number().nullable(),
  /** The same for each ability. Absent in reports from 0.1.0, and under a hidden key. */
  abilityWords: z.record(z.string(), z.number()).optional(),
  /** The mean number of characters that memory handed to the reasoner. */
  contextChars: z.number().nullable(),
  /** Means per task and trial. Each is null unless every one of them recorded it. */
  usage: z.object({
    inputTokens: z.number().nullable(),
    outputTokens: z.number().nullable(),
    costUsd: z.number().nullable(),
    seconds: z.number().nullable(),
  }),
  /** For a track of predictions: the bins behind its ECE, by rising confidence. */
  reliability: z.array(ReliabilityBin).optional(),
  /** The failures, by what kind of wrong they are. */
  misses: MissCounts.optional(),
  /** Where the needed facts were lost, and what each stage costs. Absent if none could be followed. */
  funnel: Funnel.optional(),
});
export type TrackReport = z.infer<typeof TrackReport>;

export const ClaimReport = z.object({
  track: z.string(),
  metric: z.string(),
  /** The ability, slice or pooled tracks that it covers, in words. Null for a whole track. */
  scope: z.string().nullable(),
  claimed: z.number(),
  recomputed: z.number().nullable(),
  outcome: z.enum(["agrees", "differs", "unchecked"]),
  note: z.string().nullable(),
});
export type ClaimReport = z.infer<typeof ClaimReport>;

export const RunReport = z.object({
  format: z.string(),
  benchmark: z.string().nullable(),
  system: StoredName,
  reasoner: StoredName.nullable(),
  baseline: Baseline.nullable(),
  judge: StoredName.nullable(),
  mode: StoredName.nullable(),
  /** The settings that tell it from other runs, each as text. */
  parameters: z.record(z.string(), z.string()).default({}),
  synthetic: z.boolean(),
  tracks: z.array(TrackReport),
  claims: z.array(ClaimReport),
  causes: CauseCounts,
  findings: z.array(Finding),
  /** Whether any step has a belief entropy. Absent in reports stored by 0.1.0. */
  hasEntropy: z.boolean().optional(),
  /** Absent for a format whose fields are fixed, and in reports stored by 0.1.0. */
  reading: Reading.optional(),
});
export type RunReport = z.infer<typeof RunReport>;

/** An upload's report: that of its first run that is no baseline, with the rest under `others`. */
export const Report = RunReport.extend({ others: z.array(RunReport).optional() });
export type Report = z.infer<typeof Report>;

/** Only a key makes a figure rescored. This also tells of the key of `memboard view`, which has no stored version. */
export const hasRescoredFigure = ({ metrics }: TrackReport): boolean =>
  Object.values(metrics).some(({ trust }) => trust === "rescored");
