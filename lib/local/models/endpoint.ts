import { setTimeout as sleep } from "node:timers/promises";
import { Agent, fetch } from "undici";
import { isObject } from "@/lib/core/bundle";
import { type Complaint, complaintOf, inWords, meaningOf, parseJson } from "./complaint";
import { ModelError } from "./model-error";
import type { ModelSettings } from "./model-settings";

export type Answer = { json: unknown } | { complaint: Complaint };

/** Node's own `fetch` gives up after 300 seconds, whatever time-out it is given. */
const patient = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/** Limits are counted by the minute, so one that outlasts this will not clear soon. */
const LONGEST_WAIT_MS = 180_000;

/** Posts to a chat endpoint, and tries again after whatever may pass. Its key comes from `OPENAI_API_KEY`. */
export class Endpoint {
  readonly #key = process.env.OPENAI_API_KEY?.trim();

  /** `stop` ends a wait between tries. A call under way goes on, since its reply is paid for. */
  constructor(
    private readonly settings: ModelSettings,
    private readonly stop?: AbortSignal,
  ) {}

  /** Throws `unavailable` when the tries are used up. A complaint that it returns would come again. */
  async post(request: object): Promise<Answer> {
    const { retries } = this.settings;
    let [faults, limits, waited] = [0, 0, 0];
    for (;;) {
      const answer = await this.postOnce(request);
      if ("json" in answer) return answer;
      const complaint = "complaint" in answer ? answer.complaint : null;
      const meaning = complaint ? meaningOf(complaint) : "server-fault";
      if (complaint && meaning !== "rate-limit" && meaning !== "server-fault") return { complaint };
      const asked = complaint?.waitMs ?? null;
      const wait =
        meaning === "rate-limit"
          ? Math.max(asked ?? 0, Math.min(30_000, (asked === null ? 2000 : 100) * 2 ** limits++))
          : (asked ?? Math.min(8000, 500 * 2 ** faults));
      if (meaning === "server-fault") faults++;
      waited += wait;
      if (retries === 0 || faults > retries || waited > LONGEST_WAIT_MS)
        throw new ModelError("unavailable", "lost" in answer ? answer.lost : inWords(answer.complaint));
      // Calls that were refused together should not all return together.
      await sleep(Math.max(0, wait) * (1 + Math.random() / 5), undefined, { signal: this.stop });
    }
  }

  private async postOnce(request: object): Promise<Answer | { lost: string }> {
    const { endpoint, timeout } = this.settings;
    const url = new URL(endpoint);
    // People often paste the whole address from a provider's example.
    url.pathname = `${url.pathname.replace(/(\/chat\/completions)?\/*$/, "")}/chat/completions`;
    const signal = AbortSignal.timeout(Math.ceil(timeout * 1000));
    // A local server needs no key, but some insist on the header.
    const headers = { "content-type": "application/json", authorization: `Bearer ${this.#key || "none"}` };
    if (/[^ -~]/.test(headers.authorization))
      throw new ModelError("refused", "OPENAI_API_KEY holds a character that no key has.");
    try {
      const body = JSON.stringify(request);
      const response = await fetch(url, { method: "POST", headers, body, signal, dispatcher: patient });
      const text = await response.text();
      const json = parseJson(text);
      // Some gateways answer 200 before they know the outcome, and then put an error in the body.
      if (response.ok && !(isObject(json) && json.error)) return { json };
      const complaint = complaintOf(response.status, text, (name) => response.headers.get(name));
      // Only the message is ever shown.
      if (this.#key) complaint.message = complaint.message.replaceAll(this.#key, "[redacted]");
      return { complaint };
    } catch (error) {
      if (signal.aborted) return { lost: `the endpoint gave no reply in ${timeout} s.` };
      const cause = error instanceof Error ? error.cause : null;
      const code = cause instanceof Error && "code" in cause ? ` (${cause.code})` : "";
      return { lost: `the endpoint could not be reached, or its reply was cut short${code}.` };
    }
  }
}
