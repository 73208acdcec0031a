import { formatCount, formatDate } from "@/components/ui/format";
import type { Lifeline } from "@/lib/core/diagnosis";
import { predictsSafe } from "@/lib/core/stats/predicts-safe";
import type { StepOutline } from "@/lib/core/trace";

export const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** What the steps are called that hold a store's undated entries, and are no sessions. */
export const UNDATED = {
  earlier: {
    name: "Earlier versions",
    sign: "old",
    meaning:
      "The store held these entries at some time, and later changed or deleted them. It does not say in which sessions.",
  },
  final: {
    name: "Final store",
    sign: "end",
    meaning:
      "This is memory as the run ended with it. The store does not say in which sessions these changes were made.",
  },
} as const;

/** The day as the story wrote it, whatever its time zone. What is no ISO date stays as it came. */
export function storyDay(time = ""): string {
  const day = new Date(time.match(/^\d{4}-\d\d-\d\d/)?.[0] ?? "");
  return Number.isNaN(day.getTime()) ? time.slice(0, 40) : formatDate(day);
}

export const isCompaction = ({ tokens }: StepOutline): boolean => tokens !== undefined && !tokens.carried;

export const isHeld = ({ held }: Lifeline, step: number): boolean =>
  held.some(({ from, to }) => from <= step && (to === null || step < to));

/** What happens to a fact at a step, the weightiest first. */
export function eventsAt({ told, held, asked }: Lifeline, step: number): ("lost" | "told" | "stored" | "asked")[] {
  const happens = {
    lost: held.some(({ to }) => to === step),
    told: told === step,
    stored: held.some(({ from }) => from === step),
    asked: asked === step,
  };
  return (["lost", "told", "stored", "asked"] as const).filter((event) => happens[event]);
}

export function compactionText({ tokens, probSafe }: StepOutline): string {
  const verdict =
    probSafe === undefined
      ? ""
      : `MemRM: ${predictsSafe(probSafe) ? "safe" : "harmful"}, P(safe) ${probSafe.toFixed(2)}`;
  const sizes = tokens && `${formatCount(tokens.before)} → ${formatCount(tokens.after)} tokens`;
  return [sizes, verdict].filter(Boolean).join(" · ");
}
