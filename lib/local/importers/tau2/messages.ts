import { z } from "zod";
import { type Conduct, Id, type Message, Text, type Usage } from "@/lib/core/bundle";
import { incidental, Label, maybe } from "../foreign";
import { summedTokens, TokenUsage } from "../usage";

export const Arguments = z.record(z.string(), z.unknown());

/** Only these fields are read, so the provider's `raw_data` goes no further. */
export const Tau2Message = z.object({
  role: z.string(),
  content: maybe(Text),
  tool_calls: maybe(z.array(z.object({ id: incidental(Id), name: z.string(), arguments: maybe(Arguments) }))),
  id: incidental(Id),
  requestor: Label,
  usage: TokenUsage,
});
export type Tau2Message = z.infer<typeof Tau2Message>;

export function chatMessage({ role, content, tool_calls, id }: Tau2Message): Message {
  return {
    role,
    content,
    tool_calls: tool_calls?.map(({ id, name, arguments: given = {} }) => ({
      id,
      function: { name, arguments: JSON.stringify(given) },
    })),
    tool_call_id: role === "tool" ? id : undefined,
  };
}

/** The agent never sees the user's own tool calls, nor their results. */
export function agentSees({ role, tool_calls, requestor = "assistant" }: Tau2Message): boolean {
  if (role === "user") return !tool_calls?.length;
  return role === "assistant" || (role === "tool" && requestor === "assistant");
}

/** What upstream's script for shrinking a file leaves where it cut a message. */
const CUT = "characters trimmed for size ...]";

export function conductOf(messages: readonly Tau2Message[]): Conduct | undefined {
  if (messages.length === 0) return undefined;
  const said = messages.flatMap(({ role, content }) => (role === "assistant" && content ? content : []));
  const calls = messages.flatMap(({ tool_calls = [] }) => tool_calls);
  return {
    calls: calls.map(({ name, arguments: given = {} }) => ({ name, arguments: given })),
    said: said.some((text) => text.includes(CUT)) ? undefined : said,
  };
}

export const agentTokens = (messages: readonly Tau2Message[]): Usage =>
  summedTokens(messages.filter(({ role }) => role === "assistant").map(({ usage }) => usage));

export const openingRequest = (messages: readonly Tau2Message[]): string | undefined =>
  messages.find(({ role, content }) => role === "user" && content)?.content;
