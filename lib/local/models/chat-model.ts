import OpenAI, { APIConnectionError, APIConnectionTimeoutError, APIError } from "openai";
import { z } from "zod";

export const ModelSettings = z.object({
  /** An OpenAI-compatible address, up to and including its `/v1`. */
  endpoint: z
    .url({ protocol: /^https?$/, error: "expected an http or https address" })
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), "expected no password in it: set OPENAI_API_KEY instead"),
  model: z.string().min(1),
  /** In seconds, for each attempt. */
  timeout: z.coerce.number().positive().max(86_400).default(120),
  retries: z.coerce.number().int().min(0).max(20).default(4),
  concurrency: z.coerce.number().int().min(1).max(256).default(4),
});
export type ModelSettings = z.infer<typeof ModelSettings>;

export type Prompt = {
  messages: { role: "system" | "user"; content: string }[];
  maxTokens: number;
  /** How many alternatives to list for each token. No log-probabilities if absent. */
  alternatives?: number;
};

export type Reply = { text: string; truncated: boolean; logprobs: unknown };

/**
 * `too-large` concerns one prompt. `unavailable` may pass: a time-out, a lost connection, a rate limit or a server's
 * fault that outlasted the retries. `refused` would meet every prompt: a wrong key, model or address.
 */
export class ModelError extends Error {
  override readonly name: string = "ModelError";

  constructor(
    readonly kind: "too-large" | "unavailable" | "refused",
    message: string,
  ) {
    super(message);
  }
}

const Choice = z.object({
  message: z.object({ content: z.string().nullish() }),
  finish_reason: z.string().nullish(),
  logprobs: z.unknown().optional(),
});
const Completion = z.object({ choices: z.tuple([Choice], z.unknown()) });

const TOO_LARGE = /context[ _](length|size|window)|maximum (model|context) length|too long/i;

/** The client's time-out and retries end with the headers. Reading the body here puts a cut or stalled one under them. */
const fetchWhole: typeof fetch = async (url, options) => {
  const response = await fetch(url, options);
  const body = await response.arrayBuffer();
  return new Response(body.byteLength ? body : null, response);
};

/** A model behind an OpenAI-compatible endpoint, always asked greedily. Its key comes from `OPENAI_API_KEY`. */
export class ChatModel {
  readonly #key = process.env.OPENAI_API_KEY?.trim();
  readonly #client: OpenAI;

  constructor(readonly settings: ModelSettings) {
    this.#client = new OpenAI({
      baseURL: settings.endpoint,
      // A local server needs no key, but the client insists on one.
      apiKey: this.#key || "none",
      timeout: Math.ceil(settings.timeout * 1000),
      maxRetries: settings.retries,
      logLevel: "off",
      fetch: fetchWhole,
    });
  }

  async ask({ messages, maxTokens, alternatives }: Prompt): Promise<Reply> {
    const response: unknown = await this.#client.chat.completions
      .create({
        model: this.settings.model,
        messages,
        temperature: 0,
        max_completion_tokens: maxTokens,
        ...(alternatives && { logprobs: true, top_logprobs: alternatives }),
      })
      .catch((error: unknown) => {
        throw this.explain(error);
      });
    const [choice] = Completion.safeParse(response).data?.choices ?? [];
    if (!choice) throw new ModelError("refused", "the endpoint's reply is not a chat completion.");
    const { message, finish_reason, logprobs } = choice;
    return { text: message.content ?? "", truncated: finish_reason === "length", logprobs };
  }

  /** The original is not kept as a cause, since a server may quote the key in it. */
  private explain(error: unknown): ModelError {
    if (error instanceof APIConnectionTimeoutError)
      return new ModelError("unavailable", `the endpoint gave no reply in ${this.settings.timeout} s.`);
    if (error instanceof APIConnectionError || error instanceof SyntaxError)
      return new ModelError("unavailable", "the endpoint could not be reached, or its reply was cut short.");
    if (!(error instanceof APIError)) return new ModelError("refused", "the request could not be sent.");
    const { status = 0, code, message } = error;
    const said = `the endpoint answered "${(this.#key ? message.replaceAll(this.#key, "[redacted]") : message).slice(0, 300)}".`;
    if (status === 413 || (status === 400 && TOO_LARGE.test(`${code} ${message}`)))
      return new ModelError("too-large", said);
    return new ModelError(status >= 500 || status === 408 || status === 429 ? "unavailable" : "refused", said);
  }
}
