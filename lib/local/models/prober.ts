import { join } from "node:path";
import type { Probe } from "@/lib/core/bundle";
import { PROBE_PROBLEMS, probeProblem } from "@/lib/core/entropy/probe-reply";
import { type BundleLine, writeBundle } from "@/lib/local/pipeline/write-bundle";
import { callEach } from "./call-each";
import { ChatModel } from "./chat-model";
import type { Prompt } from "./dialect";
import { ModelError } from "./model-error";
import type { ProbeOutcome, ProbePlan, ProbeSettings } from "./probe-settings";
import type { ProbeSource } from "./probe-source";
import { tokensIn } from "./question";
import type { ReplyFile } from "./reply-file";
import { replyKey } from "./reply-store";

/** Walks the runs' memories three times: to count the calls, to make them, and to write the bundles. */
export class Prober {
  private readonly unasked = new Set<string>();
  /** Why a memory got no probe, by its key. */
  private readonly refusals = new Map<string, string>();
  private hasReply = false;
  private readonly outcome: ProbeOutcome = { probed: 0, truncated: 0, unprobed: [] };

  constructor(
    private readonly sources: readonly ProbeSource[],
    private readonly settings: ProbeSettings,
    private readonly replies: ReplyFile,
  ) {}

  plan(): ProbePlan {
    const keys = new Set<string>();
    let [steps, tokens] = [0, 0];
    for (const { key, prompt } of this.calls()) {
      steps++;
      if (!keys.has(key) && !this.replies.has(key)) {
        this.unasked.add(key);
        tokens += tokensIn(prompt);
      }
      keys.add(key);
    }
    const notices = this.sources.flatMap((source) => source.notices);
    this.hasReply = keys.size > this.unasked.size;
    return { steps, memories: keys.size, calls: this.unasked.size, tokens, notices };
  }

  async ask(onProgress: (calls: number) => void): Promise<void> {
    const model = new ChatModel(this.settings);
    let done = 0;
    let outage: ModelError | undefined;
    await callEach(this.unaskedCalls(), {
      concurrency: this.settings.concurrency,
      call: async ({ key, prompt }) => this.keep(key, await model.ask(prompt)),
      isWorking: async () => this.hasReply && model.isUp(),
      onEnd: ({ key }, error) => {
        const why = error?.kind === "too-large" ? "Its memory is too large for the model" : "No reply came";
        if (error) this.refusals.set(key, `${why}: ${error.message}`);
        if (error?.kind === "unavailable") outage = error;
        onProgress(++done);
      },
    });
    // A short run can end before an endpoint that is down has been given up on.
    if (outage && !this.hasReply) throw outage;
  }

  async write(): Promise<ProbeOutcome> {
    const { out, model, question, vocabulary } = this.settings;
    for (const [position, source] of this.sources.entries()) {
      const folder = this.sources.length === 1 ? out : join(out, `run-${position + 1}`);
      const probe = source.hasSnapshots ? { model, question, vocabulary } : source.manifest.probe;
      await writeBundle(folder, { ...source.manifest, probe }, this.linesOf(source));
    }
    return this.outcome;
  }

  private *unaskedCalls(): Generator<{ key: string; prompt: Prompt }> {
    for (const call of this.calls()) if (this.unasked.delete(call.key)) yield call;
  }

  private callFor(content: string): { key: string; prompt: Prompt } {
    const { model, maxTokens, alternatives } = this.settings;
    const prompt: Prompt = { messages: [{ role: "user", content }], maxTokens, alternatives };
    return { key: replyKey(model, prompt), prompt };
  }

  private *calls(): Generator<{ key: string; prompt: Prompt }> {
    for (const source of this.sources) {
      for (const { message } of source.steps(this.settings.question)) if (message) yield this.callFor(message);
    }
  }

  /**
   * Stores a usable probe, or notes why it is not. Throws if the endpoint seems unable to give log-probabilities at
   * all.
   */
  private keep(key: string, probe: Probe): void {
    const problem = probeProblem(probe);
    this.hasReply ||= !problem;
    if (!problem) this.replies.set(key, JSON.stringify(probe));
    else if (!probe.text && !probe.truncated) this.refusals.set(key, "The model's reply was empty.");
    else if (problem === "collapsed" || this.hasReply) this.refusals.set(key, PROBE_PROBLEMS[problem]);
    else {
      const fault = problem === "no-tokens" ? "no log-probabilities." : `an unusable reply. ${PROBE_PROBLEMS[problem]}`;
      throw new ModelError("refused", `the endpoint returned ${fault}`);
    }
  }

  /**
   * A run's earlier probes are dropped, even from steps that get no new one, so that it never mixes two models'
   * entropies.
   */
  private async *linesOf(source: ProbeSource): AsyncGenerator<BundleLine> {
    yield* source.otherLines();
    for (const { step, message } of source.steps(this.settings.question)) {
      const key = message && this.callFor(message).key;
      const reply = key && this.replies.get(key);
      const probe: Probe | undefined = reply ? JSON.parse(reply) : undefined;
      const unprobed = key ? this.refusals.get(key) : undefined;
      if (probe) this.outcome.probed++;
      if (probe?.truncated) this.outcome.truncated++;
      if (unprobed) this.outcome.unprobed.push(`Episode "${step.episode}", step ${step.step}. ${unprobed}`);
      const metadata = unprobed || step.metadata?.unprobed ? { ...step.metadata, unprobed } : step.metadata;
      yield { kind: "step", step: source.hasSnapshots ? { ...step, probe, metadata } : step };
    }
  }
}
