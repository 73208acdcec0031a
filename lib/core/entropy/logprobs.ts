import { isObject } from "@/lib/core/bundle";

export type Alternative = { token: string; probability: number };

/** One token of a reply, whichever provider wrote it. */
export type Position = {
  token: string;
  /** Null where the provider wrote a sentinel. */
  probability: number | null;
  /** As they were listed, less those with a sentinel or no chance. Two that print alike stay two. */
  alternatives: Alternative[];
  /** The list may have been taken after sampling, which sets the losers to zero or leaves them out. */
  mayBeFiltered: boolean;
  /** The chosen token may be in the list only because it was chosen, and not because it is among the top k. */
  mayBePadded: boolean;
};

/** OpenAI and vLLM write this for "unknown" and for minus infinity, and llama.cpp something lower still. */
const SENTINEL = -9999;

const fromLog = (logprob: unknown): number | null =>
  typeof logprob === "number" && logprob > SENTINEL ? Math.exp(logprob) : null;
const chanceOf = ({ prob, logprob }: Record<string, unknown>): number | null =>
  typeof prob === "number" ? prob : fromLog(logprob);
const tokenOf = (token: unknown): string => (typeof token === "string" ? token : "");

/** One with a sentinel has no chance. */
function alternativesIn(listed: unknown): Alternative[] {
  if (isObject(listed))
    return Object.keys(listed).map((token) => ({ token, probability: fromLog(listed[token]) ?? 0 }));
  if (!Array.isArray(listed)) return [];
  return (listed.every(isObject) ? listed : listed.filter(isObject)).map((entry) => ({
    token: tokenOf(entry.token ?? entry.tok_str),
    probability: chanceOf(entry) ?? 0,
  }));
}

function positionOf(token: string, own: number | null, listed: unknown, plain: boolean): Position {
  const all = alternativesIn(listed);
  const dropped = all.some(({ probability }) => !probability);
  const alternatives = dropped ? all.filter(({ probability }) => probability) : all;
  return { token, probability: own, alternatives, mayBeFiltered: plain || dropped, mayBePadded: isObject(listed) };
}

function eventsOf(stream: string): unknown[] {
  return Array.from(stream.matchAll(/^data: ?(\{.*)$/gm), ([, json = ""]): unknown => {
    try {
      return JSON.parse(json);
    } catch {
      return null;
    }
  });
}

/** A stream's closing events repeat what its deltas held. */
const repeatsStream = ({ type, stop }: Record<string, unknown>): boolean =>
  stop === true || (typeof type === "string" && type.startsWith("response.") && !type.endsWith(".delta"));

/** Walks by hand, without zod, since it visits every alternative of every token of every step of a run. */
function collect(value: unknown, found: Position[]): void {
  if (Array.isArray(value)) for (const item of value) collect(item, found);
  if (!isObject(value) || (found.length > 0 && repeatsStream(value))) return;
  const { tokens, token_logprobs: own, top_logprobs: top, top_probs: plainTop, probs, choices } = value;
  if (Array.isArray(tokens) && Array.isArray(own ?? top)) {
    const at = (list: unknown, index: number): unknown => (Array.isArray(list) ? list[index] : undefined);
    for (const [index, token] of tokens.entries())
      found.push(positionOf(tokenOf(token), fromLog(at(own, index)), at(top, index), false));
  } else if (top ?? plainTop ?? probs ?? value.token) {
    found.push(positionOf(tokenOf(value.token ?? value.content), chanceOf(value), top ?? plainTop ?? probs, !top));
  } else if (Array.isArray(choices)) {
    const first: unknown = choices.find((choice) => isObject(choice) && !choice.index);
    collect(first, found);
  } else {
    collect(value.completion_probabilities ?? value.logprobs ?? value.output ?? value.content, found);
  }
}

/**
 * The positions in a provider's `logprobs` value, in its whole response, or in the events of its stream: OpenAI's chat,
 * Responses and legacy shapes, and the three of llama.cpp's own endpoint.
 */
export function positionsOf(logprobs: unknown): Position[] {
  const found: Position[] = [];
  collect(typeof logprobs === "string" ? eventsOf(logprobs) : logprobs, found);
  return found;
}
