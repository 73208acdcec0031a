import { z } from "zod";
import { Id, isObject, Message, ToolCall, textOf, type Usage } from "@/lib/core/bundle";
import { Amount, incidental, Label, maybe } from "../foreign";
import { summedTokens, sumOf, TokenUsage } from "../usage";

/** Of `extra`, which holds the provider's whole reply, only the usage is read. */
const ChatMessage = z.object({
  role: z.string().catch("assistant"),
  content: incidental(Message.shape.content),
  tool_calls: incidental(z.array(ToolCall)),
  tool_call_id: maybe(Id),
  extra: incidental(z.object({ cost: Amount, response: incidental(z.object({ usage: TokenUsage })) })),
});
export type SweMessage = z.infer<typeof ChatMessage>;

const OutputItem = z.object({
  type: z.string(),
  content: incidental(z.array(z.object({ text: maybe(z.string()) }))),
  call_id: incidental(Id),
  name: Label,
  arguments: z.unknown().optional(),
});

/** With OpenAI's Responses API, a reply and a tool's result are saved in that API's shapes, which have no role. */
const ResponsesReply = z
  .object({
    output: z.array(OutputItem),
    usage: incidental(z.object({ input_tokens: Amount, output_tokens: Amount })),
    extra: incidental(z.object({ cost: Amount })),
  })
  .transform(({ output, usage, extra }) => ({
    role: "assistant",
    content: output
      .flatMap(({ type, content = [] }) => (type === "message" ? content.flatMap(({ text }) => text ?? []) : []))
      .join("\n"),
    tool_calls: output.flatMap(({ call_id: id, name, arguments: given }) =>
      name ? { id, function: { name, arguments: given } } : [],
    ),
    extra: {
      ...extra,
      response: { usage: { prompt_tokens: usage?.input_tokens, completion_tokens: usage?.output_tokens } },
    },
  }));

const ResponsesResult = z
  .object({ type: z.literal("function_call_output"), call_id: maybe(Id), output: z.unknown() })
  .transform(({ call_id, output }) => ({ role: "tool", content: textOf(output), tool_call_id: call_id }));

export const SweMessage = z.preprocess(
  (message) =>
    isObject(message) && !("role" in message)
      ? (ResponsesResult.safeParse(message).data ?? ResponsesReply.safeParse(message).data ?? message)
      : message,
  ChatMessage,
);

export const chatMessage = ({ extra: _extra, ...message }: SweMessage): Message => message;

export function usageOf(messages: readonly SweMessage[]): Usage {
  return {
    ...summedTokens(messages.map(({ extra }) => extra?.response?.usage)),
    costUsd: sumOf(messages.map(({ extra }) => extra?.cost)),
  };
}

/** "sympy__sympy-11618" is an issue of sympy/sympy. */
export function repositorySlice(instance: string): Record<string, string> | undefined {
  const [, owner, name] = /^([\w.-]{1,100}?)__([\w.-]{1,100})-\d+$/.exec(instance) ?? [];
  return name ? { repository: `${owner}/${name}` } : undefined;
}
