import { z } from "zod";
import { Id, isObject, type Message, type Result, type Step, Text } from "@/lib/core/bundle";
import { Amount } from "../foreign";
import { sumOf } from "../usage";

/** Text, or parts of which only the text is kept. */
const Content = z.union([
  z.string(),
  z
    .array(z.object({ type: z.string(), text: z.string().optional() }))
    .transform((parts) => parts.map(({ type, text }) => text ?? `[${type}]`).join("\n")),
]);

const ChatMessage = z.object({
  role: z.string(),
  content: Content,
  tool_calls: z.array(z.object({ id: z.string(), function: z.string(), arguments: z.unknown() })).nullish(),
  tool_call_id: Id.optional().catch(undefined),
});

/** Inspect leaves cached tokens out of `input_tokens`, though the model read them too. */
const ModelUsage = z
  .object({
    input_tokens: z.number(),
    input_tokens_cache_read: Amount,
    input_tokens_cache_write: Amount,
    output_tokens: z.number(),
    total_cost: Amount,
  })
  .transform((usage) => ({
    input: sumOf([usage.input_tokens, usage.input_tokens_cache_read, usage.input_tokens_cache_write]),
    output: usage.output_tokens,
    cost: usage.total_cost,
  }));

export const Sample = z.object({
  id: Id,
  epoch: z.int().default(1),
  input: z.union([z.string(), z.array(ChatMessage)]),
  target: z.union([Text, z.array(Text)]).optional(),
  choices: z.array(Text).nullish(),
  messages: z.array(ChatMessage).default([]),
  scores: z.record(z.string(), z.object({ value: z.unknown(), explanation: z.string().nullish() })).nullish(),
  model_usage: z.record(z.string(), ModelUsage).default({}),
  total_time: z.number().nullish(),
  error: z.object({ message: z.string() }).nullish(),
  attachments: z.record(z.string(), z.string()).default({}),
});
export type Sample = z.infer<typeof Sample>;

/** Which score counts: a scorer's name and, if its value is an object, the name of one of its fields. */
type ScoreName = { scorer: string; name: string };

const LETTERS = new Map(Object.entries({ C: 1, P: 0.5, I: 0, N: 0, yes: 1, true: 1, no: 0, false: 0 }));

function numberOf(value: unknown): number | undefined {
  const text = String(value);
  const number = LETTERS.get(text) ?? LETTERS.get(text.toLowerCase()) ?? (text.trim() ? Number(text) : Number.NaN);
  return Number.isNaN(number) || Array.isArray(value) ? undefined : number;
}

/** A log keeps a long text once, and refers to it wherever it stands. */
const resolve = (text: string, { attachments }: Sample): string =>
  text.replace(/attachment:\/\/([0-9a-f]+)/g, (reference, hash: string) => attachments[hash] ?? reference);

/** The value of this name. An unfinished log names no headline score, so there the first value is taken. */
const named = <T>(values: Record<string, T>, name: string | undefined): T | undefined =>
  name === undefined ? Object.values(values)[0] : values[name];

export function resultOf(sample: Sample, chosen: ScoreName | undefined): Result {
  const { id, input, scores, error } = sample;
  const score = named(scores ?? {}, chosen?.scorer);
  const question = typeof input === "string" ? input : input.findLast(({ role }) => role === "user")?.content;
  const answer = sample.messages.findLast(({ role, content }) => role === "assistant" && content)?.content;
  const usage = Object.values(sample.model_usage);
  return {
    task: id,
    trial: sample.epoch - 1,
    episode: id,
    question: question && resolve(question, sample),
    options: sample.choices ?? undefined,
    gold: sample.target || undefined,
    answer: answer && resolve(answer, sample),
    // Only the log's own scorer knows the rule, so a sample that it did not score stays ungraded, as in Inspect.
    grader: "reward",
    reward: numberOf(isObject(score?.value) ? named(score.value, chosen?.name) : score?.value),
    usage: {
      inputTokens: sumOf(usage.map((model) => model.input)),
      outputTokens: sumOf(usage.map((model) => model.output)),
      costUsd: sumOf(usage.map((model) => model.cost)),
      seconds: sample.total_time ?? undefined,
    },
    metadata: { explanation: score?.explanation ?? undefined, error: error?.message },
  };
}

/** A step is one reply of the model, with what prompted it and what its tools returned. */
export function stepsOf(sample: Sample): Step[] {
  const turns: Message[][] = [];
  let replied = true;
  for (const { role, content, tool_calls, tool_call_id } of sample.messages) {
    if (replied && (role !== "tool" || turns.length === 0)) {
      turns.push([]);
      replied = false;
    }
    replied ||= role === "assistant";
    turns.at(-1)?.push({
      role,
      content: resolve(content, sample),
      tool_calls: tool_calls?.map((call) => ({
        id: call.id,
        function: { name: call.function, arguments: call.arguments },
      })),
      tool_call_id,
    });
  }
  return turns.map((messages, index) => ({ episode: sample.id, trial: sample.epoch - 1, step: index + 1, messages }));
}
