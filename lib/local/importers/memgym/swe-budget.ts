// `adaptive_token_budget` sends some pinned messages, its summary if it has one, and the latest messages. Under its
// budget it still leaves out the rest. It logs neither ranges nor two of its options, so we seek the options that give
// every call the size and the tokens that it logged.
import type { Numbered } from "../transcript";
import { countsOnly } from "./swe-counts";
import type { EpisodeLog, LoggedCall, Rebuilt } from "./swe-log";
import { tokensIn } from "./swe-tokens";
import { entriesOf, type InView, messagesOf, numbered, summaryOf } from "./view";

/** An error of context length forces a summary even under the budget. It is sent from then on, and never logged. */
const UNLOGGED = "(The harness did not log this summary.)";

/** `recent` is how many of the latest messages are kept, besides the pinned ones. */
type Options = { isPinned: (index: number) => boolean; recent: number; mayLackSummary: boolean };

/** A result is never parted from its call: it is pinned with it, or else it draws the call into the latest. */
function split(
  history: readonly Numbered[],
  { isPinned, recent }: Options,
): { pinned: Numbered[]; latest: Numbered[] } {
  const rest = history.filter(({ index }) => !isPinned(index));
  const edge = Math.max(0, rest.length - recent);
  const own = history.filter(({ index }) => isPinned(index));
  const calls = new Set(own.flatMap(({ message }) => message.tool_calls?.map(({ id }) => id) ?? []));
  const results = rest.slice(0, edge).filter(({ message: { tool_call_id: id } }) => id !== undefined && calls.has(id));
  const answers = rest[edge]?.message.tool_call_id;
  const caller = rest.findLastIndex(
    ({ message }, at) => at < edge && answers !== undefined && message.tool_calls?.some(({ id }) => id === answers),
  );
  return {
    pinned: [...own, ...results].sort((a, b) => a.index - b.index),
    latest: rest.slice(caller < 0 ? edge : caller),
  };
}

/** What a call was sent under these options. Undefined if its log says otherwise. */
async function viewOf(all: readonly Numbered[], call: LoggedCall, options: Options): Promise<InView[] | undefined> {
  const { reply, kept, summary, filtered_tokens: logged } = call;
  const { pinned, latest } = split(all.slice(0, reply), options);
  const size = pinned.length + latest.length;
  const isUnlogged = options.mayLackSummary && summary === undefined && size < reply && kept === size + 1;
  // An empty summary is not sent.
  const view = [...pinned, ...(summary ? [summaryOf(summary)] : []), ...latest];
  if (!isUnlogged && view.length !== kept) return undefined;
  const counted = await tokensIn(messagesOf(view));
  if (logged === undefined || counted === undefined) return isUnlogged ? undefined : view;
  if (isUnlogged) return logged > counted ? [...pinned, summaryOf(UNLOGGED), ...latest] : undefined;
  return logged === counted ? view : undefined;
}

async function viewsOf(
  all: readonly Numbered[],
  calls: readonly LoggedCall[],
  options: Options,
): Promise<Map<LoggedCall, InView[]> | undefined> {
  const views = new Map<LoggedCall, InView[]>();
  // The last calls leave out the most, and so rule out wrong options soonest.
  for (const call of calls.toReversed()) {
    const view = await viewOf(all, call, options);
    if (!view) return undefined;
    views.set(call, view);
  }
  return views;
}

/** The likeliest come first: no summary is missing, and the next user message is pinned, as it is by default. */
function* possibleOptions({ messages, calls }: EpisodeLog, keepFirst: number): Generator<Options> {
  const nextUser = messages.findIndex(({ role }, index) => role === "user" && index >= keepFirst);
  const largest = calls.reduce((most, { kept }) => Math.max(most, kept), 0);
  for (const mayLackSummary of [false, true])
    for (const pinnedUser of new Set([nextUser, -1]))
      for (let recent = Math.min(largest, messages.length); recent >= 0; recent--)
        yield { isPinned: (index) => index < keepFirst || index === pinnedUser, recent, mayLackSummary };
}

export async function budgetedMemory(log: EpisodeLog): Promise<Rebuilt | undefined> {
  if (log.keep_first === undefined) return undefined;
  const all = numbered(log.messages);
  for (const options of possibleOptions(log, log.keep_first)) {
    const views = await viewsOf(all, log.calls, options);
    if (!views) continue;
    const counts = await countsOnly(log);
    // Over the budget, a second try leaves no trace, and its summary takes the place of the one that the harness counted.
    const exact = counts.exact && counts.counted.length === 0;
    return { ...counts, exact, sentTo: (call) => entriesOf(views.get(call) ?? []) };
  }
  return undefined;
}
