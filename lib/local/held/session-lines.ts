import { Step } from "@/lib/core/bundle";
import { type Spans, textsAt } from "@/lib/local/files/spans";
import { recordOn } from "./record-on";

/** Where an episode's sessions are spooled, with the number of each and the fields that any of them has. */
export type SessionLines = Spans & { steps: number[]; fields: (keyof Step)[]; isRaw: boolean };

export const sessionsIn = (lines: SessionLines): Step[] =>
  Array.from(textsAt(lines), (text) => recordOn(Step, text, lines.isRaw));
