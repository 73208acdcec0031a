import { z } from "zod";
import { Operation } from "@/lib/core/bundle";

const EpisodeQuery = z.object({
  scoring: z.string().optional(),
  trial: z.coerce.number().int().optional(),
});

/** A task of the episode. */
const TaskChoice = z.object({ task: z.string().optional(), track: z.string().optional() });

const FollowChoice = z.object({
  follow: z.string().trim().max(500).optional().describe("A phrase, in any wording"),
  entry: z.string().optional().describe("The id of a memory entry"),
});

const Offset = z.coerce.number().int().min(0);

const StepChoice = FollowChoice.extend({
  memory: z.enum(["changes", "all"]).default("changes"),
  find: z.string().max(500).optional().describe("Only the memory entries that hold this text"),
  from: Offset.optional().describe("How many memory entries to skip"),
  turn: Offset.optional().describe("How many messages to skip"),
});

export const StepQuery = z.object({ ...EpisodeQuery.shape, ...TaskChoice.shape, ...StepChoice.shape });
export type StepQuery = z.infer<typeof StepQuery>;

export const TrailQuery = EpisodeQuery.extend(FollowChoice.shape);
export type TrailQuery = z.infer<typeof TrailQuery>;

export const Alpha = z.coerce.number().min(0).max(100);
export const SignalQuery = EpisodeQuery.extend({ ...TaskChoice.shape, alpha: Alpha });
export type SignalQuery = z.infer<typeof SignalQuery>;

export const ValueQuery = EpisodeQuery.extend({
  track: z.string().optional(),
  path: z.string().describe("An excerpt's `path`"),
});

/** A stretch of text. One with `omitted` stands for that many characters that were cut out. */
export const Piece = z.object({
  text: z.string(),
  change: z.enum(["added", "removed"]).optional(),
  marked: z.boolean().optional(),
  omitted: z.int().optional(),
});
export type Piece = z.infer<typeof Piece>;

/** A text as it is shown. If it was cut, the `value` route gives all of it for its `path`. */
export const Excerpt = z.object({ pieces: z.array(Piece), path: z.string().optional() });
export type Excerpt = z.infer<typeof Excerpt>;

export const Field = z.object({ name: z.string(), value: Excerpt });
export type Field = z.infer<typeof Field>;

export const Turn = z.object({
  position: z.int(),
  role: z.string(),
  name: z.string().optional(),
  id: z.string().optional(),
  /** The task's key names this turn as holding the answer. */
  evidence: z.boolean(),
  texts: z.array(Excerpt),
  calls: z.array(Field),
  /** The `path` of each image that the upload holds, and null for one that it only points to. */
  images: z.array(z.string().nullable()),
});
export type Turn = z.infer<typeof Turn>;

export const MemoryRow = z.object({
  id: z.string(),
  /** Null where the upload gave the entry no id. */
  name: z.string().nullable(),
  op: z.enum([...Operation.options, "keep"]),
  pinned: z.boolean(),
  text: Excerpt,
});
export type MemoryRow = z.infer<typeof MemoryRow>;

const pageOf = <Row extends z.ZodType>(row: Row) =>
  z.object({ rows: z.array(row), from: z.int(), size: z.int(), total: z.int() });

export const ProbeToken = z.object({
  token: z.string(),
  /** The lower bound, in nats. */
  entropy: z.number().nullable(),
  alternatives: z.array(z.object({ token: z.string(), probability: z.number() })),
});
export type ProbeToken = z.infer<typeof ProbeToken>;

export const StepReply = z.object({
  step: z.int(),
  messages: pageOf(Turn),
  world: z.array(Field),
  metadata: z.array(Field),
  probe: z
    .object({
      text: Excerpt,
      tokens: z.array(ProbeToken),
      tokenCount: z.int(),
      truncated: z.boolean(),
      problem: z.string().nullable(),
    })
    .nullable(),
  /** Beside a page of changes, `kept` has a few of the entries that stayed, the marked ones first. */
  memory: pageOf(MemoryRow).extend({ kept: z.array(MemoryRow), unchanged: z.int(), allPinned: z.boolean() }),
});
export type StepReply = z.infer<typeof StepReply>;

const MaybeStep = z.int().nullable();

export const TrailReply = z.object({
  label: z.string(),
  lifeline: z.object({
    told: MaybeStep,
    held: z.array(z.object({ from: z.int(), to: MaybeStep })),
    lost: MaybeStep,
    asked: MaybeStep,
  }),
  /** Each mention of it and each edit to it, in order. Of very many, the later ones have no text. */
  events: z.array(z.object({ step: z.int(), op: z.enum([...Operation.options, "say"]), text: Excerpt })),
});
export type TrailReply = z.infer<typeof TrailReply>;

export const SignalReply = z.object({
  trials: z.int(),
  outcome: z.number().nullable(),
  steps: z.array(z.object({ step: z.int(), reward: z.number().nullable(), advantage: z.number().nullable() })),
});
export type SignalReply = z.infer<typeof SignalReply>;
