import type { Fact, KeyTask, Message, Step } from "@/lib/core/bundle";
import type { Dice } from "../dice";
import { type Exchange, fill, named, relations, type Slots, valuesOf } from "../wording";

export type Told = Fact & { relation: string; subject: string; step: number };

/** An episode as it is being written: its sessions, the truth behind them, and its tasks. */
export class Story {
  readonly steps: Step[] = [];
  readonly told: Told[] = [];
  readonly tasks: KeyTask[] = [];
  segues: readonly string[] = [];
  private messages: Message[] = [];

  constructor(
    readonly episode: string,
    readonly user: string,
    readonly dice: Dice,
  ) {}

  begin(setting: Pick<Step, "time" | "world"> = {}): void {
    this.messages = [];
    this.steps.push({ episode: this.episode, step: this.steps.length + 1, ...setting, messages: this.messages });
  }

  add(...messages: Message[]): void {
    this.messages.push(...messages);
  }

  /** A new topic follows on from the last: in the same message if the user was still speaking, and often with a segue. */
  speak(exchange: Exchange, slots: Slots = {}): void {
    for (const [turn, template] of exchange.entries()) {
      const last = this.messages.at(-1);
      const changesTopic = turn === 0 && this.messages.length > 2 && this.segues.length > 0 && this.dice.chance(0.5);
      const segue = changesTopic ? `${this.dice.draw(this.segues)} ` : "";
      const content = segue + fill(template, { user: this.user, ...slots });
      if (turn % 2) this.add({ role: "assistant", content });
      else if (last?.role === "user") last.content = `${last.content}\n${content}`;
      else this.add({ role: "user", name: this.user, content });
    }
  }

  /** Every value that a subject has had so far, the current one last. */
  history(relation: string, subject = this.user): Told[] {
    return this.told.filter((told) => told.relation === relation && told.subject === subject);
  }

  subjects(relation: string): string[] {
    return [...new Set(this.told.filter((told) => told.relation === relation).map(({ subject }) => subject))];
  }

  /** Makes a value true from this step on. The caller has it said. */
  establish(relation: string, subject: string, text: string): Told {
    const replaces = this.history(relation, subject).at(-1)?.text;
    const told = { relation, subject, text, step: this.steps.length, replaces };
    this.told.push(told);
    return told;
  }

  /** A value that the subject has not had lately. */
  fresh(relation: string, subject: string, values: readonly string[] = valuesOf(relation)): string {
    const recent = this.history(relation, subject).slice(-3);
    for (;;) {
      const value = this.dice.draw(values);
      if (!recent.some(({ text }) => text === value)) return value;
    }
  }

  /** The user tells a fact, or the news that it has changed. */
  tell(relation: string, subject = this.user, value = this.fresh(relation, subject)): void {
    const { replaces: old } = this.establish(relation, subject, value);
    this.speak(this.dice.draw(named(relations, relation)[old ? "change" : "tell"]), { subject, value, old });
  }

  /** The user comes back to a fact, or to the value that it replaced, and nothing changes. */
  revisit(relation: string, how: "again" | "aside"): void {
    const { text: value, replaces: old } = this.history(relation).at(-1) ?? {};
    if (how === "again" ? value : old) this.speak(this.dice.draw(named(relations, relation)[how]), { value, old });
  }

  /** The user mentions a value that is not theirs. */
  digress(relation: string): void {
    this.speak(this.dice.draw(named(relations, relation).hearsay), { other: this.fresh(relation, this.user) });
  }

  /** Sets what the user feels and thinks in this session, and does not say. */
  feel(inner: Step["world"]): void {
    const step = this.steps.at(-1);
    if (step) step.world = { ...step.world, ...inner };
  }
}
