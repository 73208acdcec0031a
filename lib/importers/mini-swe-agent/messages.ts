import { z } from "zod";
import { Id, Message, ToolCall, type Usage } from "@/lib/bundle";
import { Amount, incidental, maybe } from "../foreign";
import { sumOf, TokenUsage, tokensOf } from "../usage";

/** A message of mini-swe-agent. Of `extra`, which holds the provider's whole reply, only the usage is read. */
export const SweMessage = z.object({
  role: z.string().catch("assistant"),
  content: incidental(Message.shape.content),
  tool_calls: incidental(z.array(ToolCall)),
  tool_call_id: maybe(Id),
  extra: incidental(z.object({ cost: Amount, response: incidental(z.object({ usage: TokenUsage })) })),
});
export type SweMessage = z.infer<typeof SweMessage>;

export const chatMessage = ({ extra: _extra, ...message }: SweMessage): Message => message;

export function usageOf(messages: readonly SweMessage[]): Usage {
  return {
    ...tokensOf(messages.map(({ extra }) => extra?.response?.usage)),
    costUsd: sumOf(messages.map(({ extra }) => extra?.cost)),
  };
}

/** "sympy__sympy-11618" is an issue of sympy/sympy. */
export function repositorySlice(instance: string): Record<string, string> | undefined {
  const [, owner, name] = /^([\w.-]{1,100}?)__([\w.-]{1,100})-\d+$/.exec(instance) ?? [];
  return name ? { repository: `${owner}/${name}` } : undefined;
}
