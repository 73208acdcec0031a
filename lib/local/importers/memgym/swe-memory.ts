import type { Step } from "@/lib/core/bundle";
import { mean } from "@/lib/core/stats";
import { MemoryState } from "@/lib/core/trace";
import { type Entry, entryOf, stepsOf } from "../transcript";
import { budgetedMemory } from "./swe-budget";
import type { EpisodeRatio } from "./swe-compression";
import { countsOnly } from "./swe-counts";
import type { EpisodeLog, Rebuilt } from "./swe-log";
import { maskedMemory } from "./swe-masking";
import { rollingMemory } from "./swe-rolling";

const isShortened = ({ strategy, calls }: EpisodeLog): boolean =>
  strategy === "AdaptiveTokenBudgetMemory" || calls.some((call) => call.was_compacted || call.is_condensation);

async function rebuild(log: EpisodeLog): Promise<Rebuilt | undefined> {
  if (log.records.length > 0) return rollingMemory(log);
  if (log.strategy === "AdaptiveTokenBudgetMemory") return budgetedMemory(log);
  return log.strategy === "ObservationMaskingMemory" ? maskedMemory(log) : undefined;
}

/** Gives each step what its call was sent, and its reply. A step with no logged call only adds its messages. */
function* withViews(steps: Iterable<Step>, log: EpisodeLog, sentTo: NonNullable<Rebuilt["sentTo"]>): Generator<Step> {
  const callAt = new Map(log.calls.map((call) => [call.reply, call]));
  const state = new MemoryState();
  let memory: Entry[] = [];
  let length = 0;
  for (const step of steps) {
    const own = (step.messages ?? []).map((message) => entryOf({ message, index: length++ }));
    const call = callAt.get(length - 1);
    memory = call ? [...sentTo(call), ...own.slice(-1)] : [...memory, ...own];
    // Views repeat one another, so a step holds only its changes. Those can only append, and not move an entry.
    const { changes, order } = state.advance({ memory });
    yield order ? { ...step, memory } : { ...step, changes };
  }
}

/** The steps of an episode, and its compression if it logged any tokens. */
export async function sweMemory(
  episode: string,
  log: EpisodeLog,
  isBaseline: boolean,
): Promise<{ steps: Iterable<Step>; compression?: EpisodeRatio }> {
  const { messages, calls, records } = log;
  const rebuilt = await rebuild(log);
  const { tokens, sentTo, counted, exact } = rebuilt ?? (await countsOnly(log));
  const isWhole = !sentTo && !isShortened(log) && records.length === 0 && (isBaseline || calls.length > 0);
  const steps = stepsOf({
    episode,
    messages,
    calls: new Map(
      calls.map(({ reply, summary }) => [
        reply,
        { tokens: tokens.get(reply), memory: sentTo || records.length > 0 ? undefined : summary },
      ]),
    ),
    inHistory: isWhole ? () => true : undefined,
  });
  const ratio = mean(counted.map(({ before, after }) => before / Math.max(1, after))) ?? 1;
  return {
    steps: sentTo ? withViews(steps, log, sentTo) : steps,
    compression: calls.some(({ original_tokens }) => original_tokens !== undefined)
      ? { ratio, exact: exact && (rebuilt !== undefined || records.length === 0) }
      : undefined,
  };
}
