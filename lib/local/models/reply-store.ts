import { createHash } from "node:crypto";
import type { Prompt } from "./dialect";

/** Keeps a model's replies by `replyKey`, so that nothing is paid for twice. A `Map` is one. */
export type ReplyStore = {
  get(key: string): string | undefined | Promise<string | undefined>;
  set(key: string, reply: string): unknown;
};

/** The replies that exist under these keys. */
export type FindReplies = (keys: string[]) => Promise<ReadonlyMap<string, string | undefined>>;

export const sha256 = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex");

/** A hash of the model and of all that it is sent. */
export function replyKey(model: string, { messages, maxTokens, alternatives }: Prompt): string {
  return sha256([model, messages.map(({ role, content }) => [role, content]), maxTokens, alternatives]);
}
