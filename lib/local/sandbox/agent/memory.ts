import { messageText, type Step } from "@/lib/core/bundle";
import { total } from "@/lib/core/stats";
import type { Entry } from "@/lib/core/trace";

/** All that a policy is shown of a step. */
export type Session = Pick<Step, "step" | "time" | "messages">;

/** One policy's memory of one episode. */
export type Memory = {
  observe(session: Session): void;
  /** All that it holds, earliest first. */
  entries(): Entry[];
  /** What it hands to the reasoner, earliest first. All of its entries if absent. */
  recall?(question: string): Entry[];
};

type Line = Entry & { role: string };

/** A session as lines of a transcript, each with its date and speaker. */
export function linesOf({ step, time, messages = [] }: Session): Line[] {
  const lines = messages.flatMap((message) => {
    const calls = message.tool_calls?.map((call) => `${call.function.name}(${call.function.arguments})`);
    const speaker = `${time ? `[${time}] ` : ""}${message.name ?? "Assistant"}`;
    return (calls ?? messageText(message).split("\n")).map((text) => ({
      role: message.role,
      text: `${speaker}: ${text}`,
    }));
  });
  return lines.map((line, index) => ({ id: `${step}.${index + 1}`, ...line }));
}

/** With no model there is no tokenizer, so four characters count as a token. */
export const tokensIn = (entries: readonly { text: string }[]): number =>
  total(entries.map(({ text }) => Math.ceil(text.length / 4)));

/** A compaction cuts to this share of the budget, so that the next is some steps away. */
export const COMPACT_TO = 0.7;
