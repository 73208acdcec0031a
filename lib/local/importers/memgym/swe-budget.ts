// `adaptive_token_budget` logs no ranges. It sends some pinned messages, its summary if it has one, and the latest
// messages, so the number that were sent tells which they were. Under its budget it still leaves out the rest.
import type { Entry, Numbered } from "../transcript";
import { countsOnly } from "./swe-counts";
import type { EpisodeLog, LoggedCall, Rebuilt } from "./swe-log";
import { tokensIn } from "./swe-tokens";
import { entriesOf, type InView, messagesOf, numbered, summaryOf } from "./view";

/** An error of context length forces a summary even under the budget. It is sent from then on, and never logged. */
const UNLOGGED = "(The harness did not log this summary.)";

type View = { pinned: Numbered[]; summary?: string; latest: Numbered[] };

/** The results of a pinned tool call are pinned with it, once they are no longer among the `recent` latest. */
function viewOf(
  history: readonly Numbered[],
  isPinned: (index: number) => boolean,
  size: number,
  recent: number,
): View {
  const own = history.filter(({ index }) => isPinned(index));
  const calls = new Set(own.flatMap(({ message }) => message.tool_calls?.map(({ id }) => id) ?? []));
  const firstRecent = history.filter(({ index }) => !isPinned(index)).slice(-recent)[0]?.index ?? 0;
  const answers = ({ message: { tool_call_id: id }, index }: Numbered): boolean =>
    (size < history.length || index < firstRecent) && id !== undefined && calls.has(id);
  const pinned = history.filter((one) => isPinned(one.index) || answers(one));
  const rest = history.filter((one) => !pinned.includes(one));
  return { pinned, latest: rest.slice(Math.max(0, rest.length - (size - pinned.length))) };
}

/** An empty summary is not sent. */
const inOrder = ({ pinned, summary, latest }: View): InView[] => [
  ...pinned,
  ...(summary ? [summaryOf(summary)] : []),
  ...latest,
];

/** Whether a view has the tokens that its call logged. Undefined if they cannot be compared. */
async function addsUp(view: View, { filtered_tokens: logged }: LoggedCall): Promise<boolean | undefined> {
  const counted = await tokensIn(messagesOf(inOrder(view)));
  return counted === undefined || logged === undefined ? undefined : counted === logged;
}

export async function budgetedMemory(log: EpisodeLog): Promise<Rebuilt | undefined> {
  const { messages, calls, keep_first: keepFirst } = log;
  if (keepFirst === undefined) return undefined;
  const all = numbered(messages);
  const nextUser = messages.findIndex(({ role }, index) => role === "user" && index >= keepFirst);
  const viewAt = ({ reply, kept }: LoggedCall, pinsUser: boolean, summary?: string, recent = Infinity): View => ({
    ...viewOf(
      all.slice(0, reply),
      (at) => at < keepFirst || (pinsUser && at === nextUser),
      summary ? kept - 1 : kept,
      recent,
    ),
    summary,
  });

  // The next user message is pinned too, unless an option that is not logged says otherwise. The tokens tell.
  let pinsUser = true;
  for (const call of nextUser < 0 ? [] : calls.toReversed()) {
    const pinned = await addsUp(viewAt(call, true, call.summary), call);
    const unpinned = await addsUp(viewAt(call, false, call.summary), call);
    if (pinned === unpinned) continue;
    pinsUser = !unpinned;
    break;
  }
  // How many latest messages are kept is not logged. A view has more only to keep a call with its results.
  const recent = calls
    .filter(({ reply, kept }) => kept < reply)
    .reduce((fewest, call) => Math.min(fewest, viewAt(call, pinsUser, call.summary).latest.length), Infinity);
  const views = new Map<LoggedCall, Entry[]>();
  let hasUnlogged = false;
  for (const call of calls) {
    hasUnlogged ||= call.summary === undefined && (await addsUp(viewAt(call, pinsUser), call)) === false;
    const view = viewAt(call, pinsUser, call.summary ?? (hasUnlogged ? UNLOGGED : undefined), recent);
    views.set(call, entriesOf(inOrder(view)));
  }
  const counts = await countsOnly(log);
  // Over the budget, a second try leaves no trace, and its summary takes the place of the one that the harness counted.
  return { ...counts, exact: counts.exact && counts.counted.length === 0, sentTo: (call) => views.get(call) ?? [] };
}
