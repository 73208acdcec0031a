import type { Benchmark } from "@/lib/core/benchmarks";
import { type Declared, InputError, type Key, type Manifest, type Notice, type Step } from "@/lib/core/bundle";
import { MemoryState } from "@/lib/core/trace/memory";
import type { Upload } from "@/lib/local/files";
import { type ImportedRun, importRuns } from "@/lib/local/importers";
import { withoutCredentials } from "@/lib/local/pipeline/credentials";
import { type EpisodeId, episodeOf, nameOf } from "@/lib/local/pipeline/episode-id";
import { withDeclared } from "@/lib/local/pipeline/manifest";
import { duplicateStep, StepSpool } from "@/lib/local/pipeline/step-spool";
import type { BundleLine } from "@/lib/local/pipeline/write-bundle";
import { TASK } from "./anchors";

/** `message` is what the model is asked after the step. An episode without snapshots has none. */
type ProbedStep = { step: Step; message: string | null };

/** One run of an upload, with its steps in order on disk, so that they can be walked several times. */
export class ProbeSource {
  /** What the importer found wrong, or a bundle could not repeat. */
  readonly notices: Notice[] = [];
  private readonly spool = new StepSpool();
  private readonly withSnapshots = new Set<string>();
  private readonly questions = new Map<string, Set<string>>();

  constructor(
    private readonly run: ImportedRun,
    readonly manifest: Manifest,
    private readonly key: Key | null,
    private readonly track: string | undefined,
  ) {}

  static async allOf(
    upload: Upload,
    declared: Declared,
    key: Key | null,
    benchmarks: readonly Benchmark[],
  ): Promise<ProbeSource[]> {
    const { runs } = await importRuns(upload, declared, { benchmarks, keyOf: async () => ({ key }) });
    const lead = runs.find(({ manifest }) => !manifest.baseline) ?? runs[0];
    return runs.map(
      (run) =>
        new ProbeSource(run, withDeclared(run.manifest, declared, upload.name, run === lead), key, declared.track),
    );
  }

  get hasSnapshots(): boolean {
    return this.withSnapshots.size > 0;
  }

  async load(): Promise<void> {
    for await (const record of this.run.records(this.key)) {
      if (record.kind === "notice" && record.notice.severity === "error") this.notices.push(record.notice);
      else if (record.kind === "step") this.addStep(record.step);
      else if (record.kind === "result") {
        const { episode, question } = this.key?.find(record.result.task, record.result.track)[0] ?? record.result;
        if (episode && question) this.questions.set(episode, (this.questions.get(episode) ?? new Set()).add(question));
      }
    }
  }

  /** Results and claims are read again, so that they are never all in memory. */
  async *otherLines(): AsyncGenerator<BundleLine> {
    for await (const record of this.run.records(this.key)) {
      if (record.kind === "claim") yield record;
      if (record.kind === "result")
        yield { kind: "result", result: { ...record.result, track: record.result.track ?? this.track } };
    }
  }

  *steps(question: string): Generator<ProbedStep> {
    for (const episode of this.spool.episodes()) {
      const asked = this.withSnapshots.has(nameOf(episode)) ? this.askedOf(episode, question) : null;
      const memory = new MemoryState();
      let message: string | null = null;
      for (const step of this.spool.steps(episode)) {
        const { changes, order } = memory.advance(step);
        if (asked !== null && (message === null || changes.length > 0 || order)) {
          const held = memory.list().map(({ text }) => text);
          message = withoutCredentials(`<memory>\n${held.join("\n")}\n</memory>\n\n${asked}`);
        }
        yield { step, message };
      }
    }
  }

  close(): void {
    this.spool.close();
  }

  private addStep(step: Step): void {
    if (!this.spool.add(step)) this.notices.push(duplicateStep(step));
    else if (step.memory !== undefined || step.changes) this.withSnapshots.add(nameOf(episodeOf(step)));
  }

  private askedOf({ id }: EpisodeId, question: string): string {
    if (!question.includes(TASK)) return question;
    const tasks = this.questions.get(id);
    if (tasks) return question.replaceAll(TASK, () => [...tasks].join("\n"));
    const problem = `The probe needs the task's question, and episode "${id}" has none.`;
    throw new InputError({ file: null }, problem, "Give the key with --key, or choose another anchor.");
  }
}
