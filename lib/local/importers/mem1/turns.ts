import { z } from "zod";
import { type Message, type Place, parseAt, type Step } from "@/lib/core/bundle";
import { stripAsPython } from "@/lib/core/scoring/graders/python-spaces";

/** One turn as the harness stores it, in the fields `t0`, `r0` and `i0`, then `t1` and so on. */
export type Turn = { think: string; reply: string; information: string };

/** MEM1's scorer reads no further. */
export const SCORED_TURNS = 10;

const TurnFields = z.record(z.string(), z.string({ error: "expected text" }).nullish());

export function turnsOf(row: Record<string, unknown>, place: Place): Turn[] {
  const given = Object.entries(row).filter(([name]) => /^[tri]\d+$/.test(name));
  const fields = parseAt(TurnFields, Object.fromEntries(given), place);
  const turns: Turn[] = [];
  for (let n = 0; ; n++) {
    const [think, reply, information] = ["t", "r", "i"].map((part) => fields[`${part}${n}`] ?? undefined);
    if ((think ?? reply ?? information) === undefined) return turns;
    turns.push({ think: think ?? "", reply: reply ?? "", information: information ?? "" });
  }
}

export const traceOf = (turns: readonly Turn[]): string =>
  turns.map(({ think, reply, information }) => think + reply + information).join("");

/** The contents of the last answer block, or null if there is none or the tags are unbalanced. */
export function lastAnswer(turns: readonly Turn[]): string | null {
  const trace =
    traceOf(turns)
      .split(/<\|im_start\|>assistant/i)
      .at(-1) ?? "";
  let [balance, last]: [number, string | null] = [0, null];
  let start: number | null = null;
  for (const { 0: tag, 1: closes, index } of trace.matchAll(/<(\/?)answer>/gi)) {
    balance += closes ? -1 : 1;
    if (!closes) start ??= index + tag.length;
    else if (start !== null) [last, start] = [stripAsPython(trace.slice(start, index)), null];
  }
  return balance === 0 && start === null ? last : null;
}

const message = (role: string, content: string | undefined): Message[] => (content ? [{ role, content }] : []);

/** A step is what the agent was shown, its reply, and the think block that it wrote in that reply as its memory. */
export function stepsOf(episode: string, prompt: string | undefined, turns: readonly Turn[]): Step[] {
  return turns.map(({ think, reply, information }, step) => ({
    episode,
    step,
    messages: [
      ...message("user", step === 0 ? prompt : turns[step - 1]?.information),
      ...message("assistant", reply || think),
      ...message("user", step === turns.length - 1 ? information : undefined),
    ],
    memory: think.replace(/^\s*<think>|<\/think>\s*$/g, "").trim(),
  }));
}
