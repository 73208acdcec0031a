import { messageText } from "@/lib/core/bundle";
import { flattened } from "@/lib/core/flattened";
import { dayIn } from "@/lib/core/language/dates";
import { type Sentence, sentencesOf } from "@/lib/core/language/sentences";
import type { Episode, ReplayedStep } from "@/lib/core/trace/episode";
import { historyOf, type Remembered } from "./history";
import { type IsName, namesIn } from "./owner";
import { SentenceIndex } from "./sentence-index";
import type { Term } from "./words";

/** A sentence of the transcript. `turn` holds all the sentences of its message, itself included. */
export type Said = { sentence: Sentence; step: number; turn: Turn };
export type Turn = { id: string | undefined; position: number; said: Said[]; terms?: Term[] };

export function termsOfTurn(turn: Turn): Term[] {
  turn.terms ??= flattened(turn.said.map(({ sentence }) => sentence.terms));
  return turn.terms;
}

function saidIn({ step, time, messages = [] }: ReplayedStep): Said[] {
  const turns = messages.map((message, position) => {
    const turn: Turn = { id: message.id, position, said: [] };
    turn.said = sentencesOf(messageText(message), time, message.name).map((sentence) => ({ sentence, step, turn }));
    return turn.said;
  });
  return flattened(turns);
}

/** An episode made searchable. Each part is read only when a task first needs it. */
export class EpisodeRecord {
  readonly steps: readonly ReplayedStep[];
  readonly hasSnapshots: boolean;
  readonly hasTranscript: boolean;
  readonly isName: IsName;
  private readonly positions: Map<number, number>;
  private readonly transcripts = new Map<number | undefined, SentenceIndex<Said>>();
  private history: SentenceIndex<Remembered> | undefined;
  private storedByStep: Map<number, Remembered[]> | undefined;
  private entryTexts: Set<string | undefined> | undefined;
  private readonly days = new Map<number, number | null>();
  private sessionDays: Set<number | null> | undefined;
  private stepsByTurn: Map<string, number> | undefined;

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

  /** Every sentence that memory ever held. */
  get memory(): SentenceIndex<Remembered> {
    this.history ??= new SentenceIndex(historyOf(this.steps));
    return this.history;
  }

  /** The sentences that memory gained at a step, or that name one of its turns as their source. */
  storedFrom(step: number): readonly Remembered[] {
    if (!this.storedByStep) {
      this.storedByStep = new Map();
      for (const remembered of this.memory.items) {
        for (const { from, source = [] } of remembered.stays) {
          for (const origin of [from, ...source.flatMap((id) => this.stepOfTurn(id) ?? [])]) {
            const stored = this.storedByStep.get(origin);
            if (!stored) this.storedByStep.set(origin, [remembered]);
            else if (stored.at(-1) !== remembered) stored.push(remembered);
          }
        }
      }
    }
    return this.storedByStep.get(step) ?? [];
  }

  /** Whether an entry ever had exactly this text. */
  hasEntry(text: string): boolean {
    this.entryTexts ??= new Set(flattened(this.steps.map(({ delta }) => delta.changes)).map((change) => change.text));
    return this.entryTexts.has(text);
  }

  /** What was said in one step, or in all of them. */
  transcript(step?: number): SentenceIndex<Said> {
    const known = this.transcripts.get(step);
    if (known) return known;
    const own = step === undefined ? undefined : this.stepAt(step);
    const whole = step === undefined ? this.steps.map((each) => this.transcript(each.step).items) : [];
    const index = new SentenceIndex(own ? saidIn(own) : flattened(whole));
    this.transcripts.set(step, index);
    return index;
  }

  stepOfTurn(id: string): number | undefined {
    if (!this.stepsByTurn) {
      this.stepsByTurn = new Map();
      for (const { step, messages = [] } of this.steps)
        for (const message of messages) if (message.id !== undefined) this.stepsByTurn.set(message.id, step);
    }
    return this.stepsByTurn.get(id);
  }

  /** The day of a step in the story, counted from 1970. */
  dayOf(step: number): number | null {
    if (!this.days.has(step)) this.days.set(step, dayIn(this.stepAt(step)?.time ?? ""));
    return this.days.get(step) ?? null;
  }

  hasSessionOn(day: number): boolean {
    this.sessionDays ??= new Set(this.steps.map(({ step }) => this.dayOf(step)));
    return this.sessionDays.has(day);
  }

  /** Steps need not be numbered one by one, so they are counted. */
  sessionsBetween(from: number, to: number): number {
    const [first, last] = [this.positions.get(from), this.positions.get(to)];
    return first === undefined || last === undefined ? to - from : last - first;
  }

  private stepAt(step: number): ReplayedStep | undefined {
    return this.steps[this.positions.get(step) ?? -1];
  }

  private *texts(): Generator<string> {
    for (const { messages = [], delta } of this.steps) {
      for (const message of messages) yield `from ${message.name ?? ""}: ${messageText(message)}`;
      for (const { text = "" } of delta.changes) yield text;
    }
  }
}
