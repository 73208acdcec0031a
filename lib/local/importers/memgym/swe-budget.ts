// `adaptive_token_budget` logs no ranges. It sends some pinned messages, its summary if it has one, and the latest
// messages, so the number that were sent tells which they were. Under its budget it still leaves out the rest.
import type { Message } from "@/lib/core/bundle";
import { type Entry, entryOf, type Numbered, SUMMARY, SUMMARY_PREFIX } from "../transcript";
import { tokensIn } from "./swe-tokens";

/** A call: the index of its reply, and how many messages and tokens it was sent. */
export type BudgetedCall = { reply: number; kept: number; tokens?: number; summary?: string };

type View = { pinned: Numbered[]; latest: Numbered[] };

/** The results of a pinned tool call are pinned with it, once they are no longer among the latest. */
function viewOf(history: readonly Numbered[], isPinned: (index: number) => boolean, size: number): View {
  const own = history.filter(({ index }) => isPinned(index));
  const calls = new Set(own.flatMap(({ message }) => message.tool_calls?.map(({ id }) => id) ?? []));
  const answers = ({ tool_call_id: id }: Message): boolean =>
    size < history.length && id !== undefined && calls.has(id);
  const pinned = history.filter(({ message, index }) => isPinned(index) || answers(message));
  const rest = history.filter((one) => !pinned.includes(one));
  return { pinned, latest: rest.slice(Math.max(0, rest.length - (size - pinned.length))) };
}

const summariesOf = ({ summary }: BudgetedCall): Entry[] =>
  summary === undefined ? [] : [{ id: SUMMARY, text: SUMMARY_PREFIX + summary }];

/** Memory after each call of an episode: what the call was sent, and its reply. */
export async function budgetedMemory(
  messages: readonly Message[],
  keepFirst: number,
  calls: readonly BudgetedCall[],
): Promise<Entry[][]> {
  const all = messages.map((message, index) => ({ message, index }));
  const nextUser = messages.findIndex(({ role }, index) => role === "user" && index >= keepFirst);
  const sentTo = (call: BudgetedCall, pinsUser: boolean): View =>
    viewOf(
      all.slice(0, call.reply),
      (at) => at < keepFirst || (pinsUser && at === nextUser),
      call.kept - summariesOf(call).length,
    );

  // The next user message is pinned too, unless an option that is not logged says otherwise. The tokens tell.
  const addsUp = async (call: BudgetedCall, pinsUser: boolean): Promise<boolean> => {
    const sent = Object.values(sentTo(call, pinsUser)).flatMap((part) => part.map(({ message }) => message));
    const summaries = summariesOf(call).map(({ text }) => ({ role: "user", content: text }));
    return (await tokensIn([...sent, ...summaries])) === call.tokens;
  };
  const last = calls.at(-1);
  const pinsUser = nextUser < 0 || !last || (await addsUp(last, true)) || !(await addsUp(last, false));
  return calls.map((call) => {
    const { pinned, latest } = sentTo(call, pinsUser);
    const after = [...latest, ...all.slice(call.reply, call.reply + 1)];
    return [...pinned.map(entryOf), ...summariesOf(call), ...after.map(entryOf)];
  });
}
