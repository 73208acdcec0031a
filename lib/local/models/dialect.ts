import type { Complaint } from "./complaint";

export type Prompt = {
  messages: { role: "system" | "user"; content: string }[];
  maxTokens: number;
  /** How many alternatives to list for each token. No log-probabilities if absent. */
  alternatives?: number;
};

/** The ways in which an endpoint departs from the request that most accept. They are learnt from its complaints. */
export type Dialect = {
  /** Reasoning models refuse a temperature. */
  noTemperature?: true;
  /**
   * OpenAI's reasoning models refuse `max_tokens`. It is sent first all the same, because Ollama silently ignores
   * `max_completion_tokens`, and OpenAI and Gemini refuse the two together.
   */
  completionTokens?: true;
  /** Some models, such as Gemma, take no system message. */
  noSystem?: true;
};

/** A `cap` of null leaves the reply's length to the server. */
export function requestFor(model: string, prompt: Prompt, cap: number | null, dialect: Dialect): object {
  const { messages, alternatives } = prompt;
  const joined = [{ role: "user", content: messages.map(({ content }) => content).join("\n\n") }];
  return {
    model,
    messages: dialect.noSystem ? joined : messages,
    temperature: dialect.noTemperature ? undefined : 0,
    [dialect.completionTokens ? "max_completion_tokens" : "max_tokens"]: cap ?? undefined,
    logprobs: alternatives ? true : undefined,
    top_logprobs: alternatives,
  };
}

const UNSUPPORTED = /unsupported|not support|deprecated|not (allowed|permitted|enabled)|only (the default|\d)/i;

/** The change of dialect that a complaint asks for. Null if it asks for none, or for one that was made already. */
export function lessonOf({ message }: Complaint, sent: Dialect): Dialect | null {
  if (!UNSUPPORTED.test(message)) return null;
  if (!sent.noTemperature && /temperature/i.test(message)) return { noTemperature: true };
  if (!sent.completionTokens && /max_tokens/.test(message)) return { completionTokens: true };
  if (!sent.noSystem && /system|developer instruction/i.test(message)) return { noSystem: true };
  return null;
}

/** vLLM refuses a prompt that leaves less room than the cap, and hosted models a cap above their own. */
export const blamesCap = ({ status, message }: Complaint): boolean =>
  status !== 429 && /max_(completion_|new_)?tokens|in the completion|output tokens/i.test(message);
