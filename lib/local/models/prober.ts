import { join } from "node:path";
import type { Probe } from "@/lib/core/bundle";
import { PROBE_PROBLEMS, probeProblem } from "@/lib/core/entropy/probe-reply";
import { type BundleLine, writeBundle } from "@/lib/local/pipeline/write-bundle";
import { ChatModel, ModelError, type Prompt } from "./chat-model";
import { inParallel } from "./in-parallel";
import type { ProbeOutcome, ProbePlan, ProbeSettings } from "./probe-settings";
import type { ProbeSource } from "./probe-source";
import type { ReplyFile } from "./reply-file";
import { replyKey } from "./reply-store";

/** Walks the runs' memories three times: to count the calls, to make them, and to write the bundles. */
export class Prober {
  private readonly unasked = new Set<string>();
  /** Why a memory got no probe, by its key. */
  private readonly refusals = new Map<string, string>();
  private readonly outcome: ProbeOutcome = { probed: 0, truncated: 0, unprobed: [] };

  constructor(
    private readonly sources: readonly ProbeSource[],
    private readonly settings: ProbeSettings,
    private readonly replies: ReplyFile,
  ) {}

  plan(): ProbePlan {
    const keys = new Set<string>();
    let steps = 0;
    for (const { key } of this.calls()) {
      steps++;
      if (!keys.has(key) && !this.replies.has(key)) this.unasked.add(key);
      keys.add(key);
    }
    const notices = this.sources.flatMap((source) => source.notices);
    return { steps, memories: keys.size, calls: this.unasked.size, notices };
  }

  async ask(onProgress: (calls: number) => void): Promise<void> {
    const model = new ChatModel(this.settings);
    let done = 0;
    await inParallel(this.calls(), this.settings.concurrency, async ({ key, prompt }) => {
      if (!this.unasked.delete(key)) return;
      try {
        this.keep(key, await model.ask(prompt));
      } catch (error) {
        if (!(error instanceof ModelError) || error.kind !== "too-large") throw error;
        this.refusals.set(key, `Its memory is too large for the model: ${error.message}`);
      }
      onProgress(++done);
    });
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

  /** A model may end its turn at once. Any other reply without usable log-probabilities is the endpoint's fault. */
  private keep(key: string, probe: Probe): void {
    const problem = probeProblem(probe);
    if (!problem) this.replies.set(key, JSON.stringify(probe));
    else if (!probe.text && !probe.truncated) this.refusals.set(key, "The model's reply was empty.");
    else if (problem === "collapsed") this.refusals.set(key, PROBE_PROBLEMS[problem]);
    else {
      const fault = problem === "no-tokens" ? "no log-probabilities." : `an unusable reply. ${PROBE_PROBLEMS[problem]}`;
      throw new ModelError("refused", `the endpoint returned ${fault}`);
    }
  }

  /** Earlier probes go, even where there is no new one: a run never mixes the entropies of two models. */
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
