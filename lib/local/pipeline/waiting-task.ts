import { type Spans, textsAt } from "@/lib/local/files/spans";
import type { StoredTask } from "@/lib/local/pack/schema";
import type { Counted } from "./failure-tally";

/** A graded task that waits for its episode. `n` is its position in the upload. */
export type WaitingTask = Counted & { n: number; id: string };

/** The task as one line of JSON. `stored` is its `StoredTask` as JSON, and null where it needs no diagnosis. */
export const waitingLine = (task: WaitingTask, stored: string | null): string =>
  `[${JSON.stringify(task)},${stored ?? "{}"}]`;

export function* waitingIn(spans: Spans | null): Generator<[WaitingTask, StoredTask]> {
  for (const line of spans ? textsAt(spans) : []) yield JSON.parse(line);
}
