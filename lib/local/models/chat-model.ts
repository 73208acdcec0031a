import { z } from "zod";
import { type Complaint, inWords, meaningOf } from "./complaint";
import { blamesCap, type Dialect, lessonOf, type Prompt, requestFor } from "./dialect";
import { type Answer, Endpoint } from "./endpoint";
import { ModelError } from "./model-error";
import type { ModelSettings } from "./model-settings";

type Reply = { text: string; truncated: boolean; logprobs: unknown };

/** Some providers give the content in parts, of which the model's thinking is one with no `text`. */
const Parts = z
  .array(z.object({ text: z.string().catch("") }))
  .transform((all) => all.map(({ text }) => text).join(""));
const Choice = z.object({
  message: z.object({ content: z.union([z.string(), Parts]).nullish(), refusal: z.string().nullish() }).nullish(),
  finish_reason: z.string().nullish(),
  logprobs: z.unknown().optional(),
});
const Completion = z.object({ choices: z.array(Choice) });

const BLOCKED = /content_filter|safety|refusal|prohibited|recitation|blocklist/i;

/** The cap for a model that has been cut off while it thought. */
const ROOM_TO_THINK = 16_384;

const HARMLESS: Prompt = { messages: [{ role: "user", content: "Say OK." }], maxTokens: 16 };

/** A model behind an OpenAI-compatible endpoint, asked greedily wherever it allows that. */
export class ChatModel {
  private readonly endpoint: Endpoint;
  private dialect: Dialect = {};
  private thinksLong = false;
  private hasReplied = false;

  constructor(
    readonly settings: ModelSettings,
    stop?: AbortSignal,
  ) {
    this.endpoint = new Endpoint(settings, stop);
  }

  async ask(prompt: Prompt): Promise<Reply> {
    const answer = await this.post(prompt);
    if ("complaint" in answer) throw await this.explain(answer.complaint, prompt);
    const choices = Completion.safeParse(answer.json).data?.choices;
    if (!choices)
      throw new ModelError(
        this.hasReplied ? "unavailable" : "refused",
        "the endpoint's reply is not a chat completion.",
      );
    this.hasReplied = true;
    const { message, finish_reason: finish, logprobs } = choices[0] ?? {};
    if (!message || message.refusal || BLOCKED.test(finish ?? "")) {
      const why = (message?.refusal ?? finish ?? "no reason given").slice(0, 300);
      throw new ModelError("rejected", `the provider withheld its reply (${why}).`);
    }
    return { text: message.content ?? "", truncated: finish === "length", logprobs };
  }

  /** The text of a reply that has come to its end. A model that is cut off gets more room, from then on. */
  async askWhole(prompt: Prompt): Promise<string> {
    const roomy = this.thinksLong;
    const { text, truncated } = await this.ask(roomy ? { ...prompt, maxTokens: ROOM_TO_THINK } : prompt);
    if (truncated && roomy) throw new ModelError("unusable", "the model ran out of tokens before it gave its answer.");
    if (truncated) {
      this.thinksLong = true;
      return this.askWhole(prompt);
    }
    if (!text.trim()) throw new ModelError("unusable", "the model's reply was empty.");
    return text;
  }

  isUp(): Promise<boolean> {
    return this.post(HARMLESS).then(
      (answer) => "json" in answer,
      () => false,
    );
  }

  /** Sends the prompt again for as long as the endpoint's complaints say what to change. */
  private async post(prompt: Prompt, cap: number | null = prompt.maxTokens): Promise<Answer> {
    const sent = this.dialect;
    const answer = await this.endpoint.post(requestFor(this.settings.model, prompt, cap, sent));
    if ("json" in answer) return answer;
    const lesson = lessonOf(answer.complaint, sent);
    if (lesson) {
      this.dialect = { ...this.dialect, ...lesson };
      return this.post(prompt, cap);
    }
    return cap !== null && blamesCap(answer.complaint) ? this.post(prompt, null) : answer;
  }

  /** Where a complaint does not say whether the prompt is at fault, a harmless prompt settles it. */
  private async explain(complaint: Complaint, { alternatives }: Prompt): Promise<ModelError> {
    const meaning = meaningOf(complaint);
    if (meaning === "too-large" || meaning === "rejected" || meaning === "refused")
      return new ModelError(meaning, inWords(complaint));
    return new ModelError(
      "json" in (await this.post({ ...HARMLESS, alternatives })) ? "rejected" : "refused",
      inWords(complaint),
    );
  }
}
