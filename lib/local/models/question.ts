import { formatCount } from "@/lib/core/format-count";
import type { Prompt } from "./dialect";
import { replyKey } from "./reply-store";

/** What the judge is asked, for a verdict or for a second opinion. */
export type Wording = { system: string; user: string };

export type Question = Wording & { isReadable(reply: string): boolean };

/** Room for a little thought before a short reply. It is part of every stored reply's key, so it must not change. */
const MAX_TOKENS = 2048;

export const promptOf = ({ system, user }: Wording): Prompt => ({
  messages: [
    { role: "system", content: system },
    { role: "user", content: user },
  ],
  maxTokens: MAX_TOKENS,
});

export const questionKey = (model: string, wording: Wording): string => replyKey(model, promptOf(wording));

/** Each model has its own tokenizer, so this is the usual estimate: four bytes to a token. */
export function tokensIn({ messages }: Prompt): number {
  return Math.ceil(messages.reduce((bytes, { content }) => bytes + Buffer.byteLength(content), 0) / 4);
}

/** The calls that a job would make, and about how many tokens it would send. */
export type JobSize = { calls: number; tokens: number };

export const describeTokens = (tokens: number): string =>
  `about ${formatCount(Number(tokens.toPrecision(2)))} input tokens`;
