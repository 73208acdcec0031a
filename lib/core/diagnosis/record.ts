import { messageText } from "@/lib/core/bundle";
import { type Sentence, sentencesOf } from "@/lib/core/language/sentences";
import type { Episode, ReplayedStep } from "@/lib/core/trace/episode";
import { Corpus } from "./corpus";
import { historyOf, type Remembered } from "./history";
import { type IsName, namesIn } from "./owner";

export type Said = { sentence: Sentence; step: number; turn: string | undefined };

function saidIn({ step, time, messages = [] }: ReplayedStep): Said[] {
  const said: Said[] = [];
  for (const message of messages)
    for (const sentence of sentencesOf(messageText(message), time, message.name))
      said.push({ sentence, step, turn: message.id });
  return said;
}

/** An episode made searchable. Each part is read only when a task first needs it. */
export class EpisodeRecord {
  readonly steps: readonly ReplayedStep[];
  readonly hasSnapshots: boolean;
  readonly hasTranscript: boolean;
  readonly isName: IsName;
  private readonly positions: Map<number, number>;
  private readonly transcripts = new Map<number | undefined, Corpus<Said>>();

  private history: Corpus<Remembered> | undefined;

  constructor({ steps, hasSnapshots }: Pick<Episode, "steps" | "hasSnapshots">) {
    this.steps = steps;
    this.hasSnapshots = hasSnapshots;
    this.hasTranscript = steps.some(({ messages }) => messages?.length);
    this.positions = new Map(steps.map(({ step }, position) => [step, position]));
    this.isName = namesIn(() => this.texts());
  }

  get lastStep(): number | null {
    return this.steps.at(-1)?.step ?? null;
  }

  get memory(): Corpus<Remembered> {
    this.history ??= new Corpus(historyOf(this.steps));
    return this.history;
  }

  /** What was said in one step, or in all of them. */
  transcript(step?: number): Corpus<Said> {
    const known = this.transcripts.get(step);
    if (known) return known;
    const one = step === undefined ? undefined : this.steps[this.positions.get(step) ?? -1];
    const corpus = new Corpus(step === undefined ? this.steps.flatMap(saidIn) : one ? saidIn(one) : []);
    this.transcripts.set(step, corpus);
    return corpus;
  }

  /** Steps need not be numbered one by one, so they are counted. */
  sessionsBetween(from: number, to: number): number {
    const [first, last] = [this.positions.get(from), this.positions.get(to)];
    return first === undefined || last === undefined ? to - from : last - first;
  }

  private *texts(): Generator<string> {
    for (const { messages = [], delta } of this.steps) {
      for (const message of messages) yield `from ${message.name ?? ""}: ${messageText(message)}`;
      for (const { text = "" } of delta.changes) yield text;
    }
  }
}
