import { type BundleRecord, type Place, parseRecord, Step, type StepLine } from "@/lib/core/bundle";
import { hasRecordPerLine, parseJson, readRows } from "@/lib/local/files/json";
import { type Line, readLines } from "@/lib/local/files/lines";
import type { UploadFile } from "@/lib/local/files/upload";

/** How the recorders, and most who follow the format's examples, start a step's line. */
const OPENING =
  /^\{ ?(?:"step": ?\d+, ?)?"episode": ?("[^"\\\p{Cc}]+"|0|[1-9]\d{0,8}), ?(?:"step": ?\d+, ?)?(?:"trial": ?(\d{1,9}),)?/u;

export const parseStep = (text: string, place: Place, endsFile = false): Step =>
  parseRecord(Step, parseJson(text, place, endsFile), place);

/** Null unless the line's first fields say which episode and trial it is of. */
function stepLineOf({ text, start, end }: Line, { location }: UploadFile, before: StepLine | null): StepLine | null {
  const [, id, trial] = OPENING.exec(text) ?? [];
  if (id === undefined || start === null || end === null) return null;
  const episode = String(JSON.parse(id));
  // The trial may stand further on. A writer that puts it there does so in an episode's first line too.
  if (trial === undefined && before?.episode !== episode && text.includes('"trial"')) return null;
  return { episode, trial: Number(trial ?? 0), location, start, end };
}

export async function* readSteps(file: UploadFile): AsyncGenerator<BundleRecord> {
  if (!hasRecordPerLine(file)) {
    for await (const { value, place } of readRows(file))
      yield { kind: "step", step: parseRecord(Step, value, place), place };
    return;
  }
  let line: StepLine | null = null;
  for await (const lines of readLines(file)) {
    for (const read of lines) {
      const { text, number, ended } = read;
      const place = { file: file.path, line: number };
      line = stepLineOf(read, file, line);
      yield line ? new UnparsedStep(line, place, text) : { kind: "step", step: parseStep(text, place, !ended), place };
    }
  }
}

class UnparsedStep {
  readonly kind = "step";
  private parsed: Step | undefined;

  constructor(
    readonly line: StepLine,
    readonly place: Place,
    private readonly text: string,
  ) {}

  get step(): Step {
    this.parsed ??= parseStep(this.text, this.place);
    return this.parsed;
  }
}
