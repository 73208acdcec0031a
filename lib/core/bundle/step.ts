import { z } from "zod";
import { Id, Metadata, Text, WholeNumber } from "./values";

const ContentPart = z.object({
  type: z.string(),
  text: z.string().optional(),
  image_url: z.object({ url: z.string() }).optional(),
});

export const ToolCall = z.object({
  id: Id.optional(),
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
});
export type ToolCall = z.infer<typeof ToolCall>;

/** A chat message in the OpenAI shape. */
export const Message = z.object({
  role: z.string(),
  name: z.string().optional(),
  content: z.union([Text, z.array(ContentPart)], { error: "expected text or a list of content parts" }).optional(),
  tool_calls: z.array(ToolCall).optional(),
  tool_call_id: Id.optional(),
  /** What a task's `evidence` calls this turn. */
  id: Id.optional(),
});
export type Message = z.infer<typeof Message>;

/**
 * The turns or sessions that an entry came from, by the ids that a key's `evidence` uses. One id may stand alone.
 * Stores also use this name for values of their own, such as an object, and those are passed over.
 */
export const Source = z
  .union([z.array(Id), Id.transform((id) => [id])])
  .optional()
  .catch(undefined);

const MemoryEntry = z.object({ id: Id.optional(), text: Text, pinned: z.boolean().optional(), source: Source });

export const Memory = z.union([z.string(), z.array(z.union([z.string(), MemoryEntry]))], {
  error: "expected text, or a list of texts or of {id, text}",
});
export type Memory = z.infer<typeof Memory>;

export const Operation = z.enum(["add", "update", "delete"]);

export const Change = z
  .object({
    /** mem0 and its like write it in capitals. */
    op: z.string().toLowerCase().pipe(Operation),
    id: Id,
    text: Text.optional(),
    pinned: z.boolean().optional(),
    source: Source,
  })
  .refine(
    ({ op, text, pinned, source }) =>
      op === "delete" || text !== undefined || (op === "update" && (pinned ?? source) !== undefined),
    { path: ["text"], error: "expected the entry's text" },
  );
export type Change = z.infer<typeof Change>;

export const Probe = z.object({
  text: z.string().optional(),
  /** The provider's own value, in any of its shapes. */
  logprobs: z.unknown().optional(),
  entropy: z.number().nonnegative().optional(),
  /** The reply hit its length cap. */
  truncated: z.boolean().optional(),
});
export type Probe = z.infer<typeof Probe>;

export const Tokens = z.object({
  before: z.number().nonnegative(),
  after: z.number().nonnegative(),
  /** The view is shorter because of an earlier compaction, and none happened at this step. */
  carried: z.boolean().optional(),
});
export type Tokens = z.infer<typeof Tokens>;

export const Step = z.object({
  episode: Id,
  trial: WholeNumber.optional(),
  step: WholeNumber,
  time: z.string().optional(),
  messages: z.array(Message).optional(),
  memory: Memory.optional(),
  changes: z.array(Change).optional(),
  /**
   * The step is no session, and its changes were made at unknown times. `final` leaves memory as the run ended with it,
   * and `earlier` comes before that with the versions that did not last.
   */
  undated: z.enum(["earlier", "final"]).optional(),
  probe: Probe.optional(),
  tokens: Tokens.optional(),
  probSafe: z.number().min(0).max(1).optional(),
  world: z.object({ emotion: Text.optional(), environment: Text.optional(), thought: Text.optional() }).optional(),
  metadata: Metadata.optional(),
});
export type Step = z.infer<typeof Step>;

/** Whether two entries name the same turns. An absent source is an empty one. */
export const isSameSource = (a: readonly string[] = [], b: readonly string[] = []): boolean =>
  a.length === b.length && a.every((id, at) => id === b[at]);

export function messageText({ content }: Message): string {
  return Array.isArray(content) ? content.flatMap((part) => part.text ?? []).join("\n") : (content ?? "");
}
