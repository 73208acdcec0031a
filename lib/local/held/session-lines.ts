import { type KeyLine, Step } from "@/lib/core/bundle";
import { recordOn } from "./key-line";

/** An episode's sessions as text, which is cheap to hand to another thread. `fields` are those that any of them has. */
export type SessionLines = { steps: number[]; fields: (keyof Step)[]; blocks: string[]; isRaw: boolean };

export const linesIn = ({ blocks, isRaw }: SessionLines): KeyLine[] =>
  blocks.flatMap((block) => block.split("\n")).map((text) => ({ text, isRaw }));

export const sessionOn = (line: KeyLine): Step => recordOn(Step, line);

const STEP_FIELDS = Step.keyof().options;

/** What an episode's sessions have in common, kept up as each is added. */
export class SessionOutline {
  readonly steps: number[] = [];
  readonly fields: (keyof Step)[] = [];
  isRaw = false;

  add(session: Step, line?: KeyLine): void {
    this.steps.push(session.step);
    this.isRaw ||= Boolean(line?.isRaw);
    for (const field of STEP_FIELDS)
      if (session[field] !== undefined && !this.fields.includes(field)) this.fields.push(field);
  }
}
