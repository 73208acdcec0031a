import type { Step } from "@/lib/core/bundle";
import { mean } from "@/lib/core/stats";
import { stepsOf } from "../transcript";
import { lacksTokens } from "./memory-log";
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

/** The steps of an episode, and its compression if it logged any tokens. */
export async function sweMemory(
  episode: string,
  log: EpisodeLog,
  isBaseline: boolean,
): Promise<{ steps: Iterable<Step>; compression?: EpisodeRatio }> {
  const { messages, calls, records } = log;
  const rebuilt = await rebuild(log);
  const { tokens, sentTo, counted, exact } = rebuilt ?? (await countsOnly(log));
  const isWhole = !isShortened(log) && records.length === 0 && (isBaseline || calls.length > 0);
  const steps = stepsOf({
    episode,
    messages,
    calls: new Map(
      calls.map((call) => [
        call.reply,
        {
          tokens: tokens.get(call.reply),
          sent: sentTo?.(call),
          memory: sentTo || records.length > 0 ? undefined : call.summary,
        },
      ]),
    ),
    inHistory: sentTo || isWhole ? () => true : undefined,
  });
  const ratio = mean(counted.map(({ before, after }) => before / Math.max(1, after))) ?? 1;
  const hasGaps = calls.some((call) => lacksTokens(call) || (call.was_compacted && call.reply < 0));
  return {
    steps,
    compression:
      hasGaps || calls.some(({ original_tokens }) => original_tokens !== undefined)
        ? { ratio, exact: exact && !hasGaps && (rebuilt !== undefined || records.length === 0) }
        : undefined,
  };
}
