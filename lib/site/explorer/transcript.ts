import { type Message, messageText, type Probe, textOf } from "@/lib/core/bundle";
import { tokenEntropies } from "@/lib/core/entropy/entropy";
import { PROBE_PROBLEMS, probeProblem } from "@/lib/core/entropy/probe-reply";
import type { ReplayedStep } from "@/lib/core/trace";
import type { StepReply, Turn } from "@/lib/site/api/episodes";
import { shortened } from "./ends";
import { excerptOf, limitFor } from "./excerpt";
import type { Marker } from "./marker";
import { pageStart } from "./memory-rows";
import { pictureOf } from "./value";

const PAGE = 200;
const LONGEST_NAME = 80;
const MOST_TOKENS = 600;
const MOST_ALTERNATIVES = 8;

type Reading = { turn: number | undefined; evidence: readonly string[]; marker: Marker };

/** An agent without tool calls is handed its shell's output as if the user had said it. */
const isOutput = (message: Message): boolean =>
  message.role === "user" &&
  /^\s*(<returncode>|<output>|<tool_response>|OBSERVATION:|Observation:|EXECUTION RESULT of)/.test(
    messageText(message),
  );

/** One page of a step's messages. */
export function turnsOf(messages: readonly Message[], { turn, evidence, marker }: Reading): StepReply["messages"] {
  const isEvidence = ({ id }: Message): boolean => id !== undefined && evidence.includes(id);
  const from = pageStart(turn, messages, PAGE, (message) => isEvidence(message) || !!marker(messageText(message))[0]);
  const page = messages.slice(from, from + PAGE);
  const limit = limitFor(page.map((message) => messageText(message).length + textOf(message.tool_calls).length));
  const rows = page.map((message, at): Turn => {
    const { role, name, id, content = [], tool_calls: calls = [] } = message;
    const path = `step.messages.${from + at}`;
    const shown = (text: string, field: string) => excerptOf(text, `${path}.${field}`, marker(text), limit);
    const parts = typeof content === "string" ? [] : content;
    return {
      position: from + at,
      role: isOutput(message) ? "output" : shortened(role, LONGEST_NAME),
      name: name && shortened(name, LONGEST_NAME),
      id: id && shortened(id, LONGEST_NAME),
      evidence: isEvidence(message),
      texts:
        typeof content === "string"
          ? [shown(content, "content")]
          : parts.flatMap(({ text }, part) => (text ? shown(text, `content.${part}.text`) : [])),
      calls: calls.map(({ function: { name, arguments: given } }, call) => ({
        name: shortened(name, LONGEST_NAME),
        value: shown(
          typeof given === "string" ? given : (JSON.stringify(given) ?? ""),
          `tool_calls.${call}.function.arguments`,
        ),
      })),
      images: parts.flatMap(({ image_url: image }, part) =>
        image ? [pictureOf(image.url) && `${path}.content.${part}.image_url.url`] : [],
      ),
    };
  });
  return { rows, from, size: PAGE, total: messages.length };
}

/** By step: the tools that it called or, failing that, how its first or its last message starts. */
export function gistsOf(steps: Iterable<ReplayedStep>, which: "first" | "last"): Record<number, string> {
  const gists = Array.from(steps, ({ step, messages = [] }) => {
    const tools = messages.flatMap(({ tool_calls: calls = [] }) => calls.map((call) => call.function.name));
    const said =
      messages
        .map(messageText)
        .filter(Boolean)
        .at(which === "first" ? 0 : -1) ?? "";
    return [step, shortened(tools.join(", ") || said.trimStart(), 48)];
  });
  return Object.fromEntries(gists);
}

export function probeOf(probe: Probe | undefined, vocabulary: number | undefined): StepReply["probe"] {
  if (!probe) return null;
  const tokens = tokenEntropies(probe, vocabulary);
  const problem = probeProblem(probe);
  return {
    text: excerptOf(probe.text ?? "", "step.probe.text"),
    tokens: tokens.slice(0, MOST_TOKENS).map(({ token, entropy, alternatives }) => ({
      token: shortened(token, LONGEST_NAME),
      entropy: entropy?.value ?? null,
      alternatives: alternatives
        .slice(0, MOST_ALTERNATIVES)
        .map(({ token, probability }) => ({ token: shortened(token, LONGEST_NAME), probability })),
    })),
    tokenCount: tokens.length,
    truncated: probe.truncated ?? false,
    problem: problem && PROBE_PROBLEMS[problem],
  };
}
