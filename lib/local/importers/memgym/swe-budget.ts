// `adaptive_token_budget` sends some pinned messages, its summary if it has one, and the latest messages. Under its
// budget it still leaves out the rest. It logs neither ranges nor two of its options, so we seek the options that give
// every call the size and the tokens that it logged.
import type { Numbered, View } from "../transcript";
import { countsOnly } from "./swe-counts";
import type { EpisodeLog, LoggedCall, Rebuilt } from "./swe-log";
import { runningTokens, type TokensBetween, tokensIn } from "./swe-tokens";
import { entriesOf, messagesOf, numbered, summaryOf } from "./view";

/** An error of context length forces a summary even under the budget. It is sent from then on, and never logged. */
const UNLOGGED = "(The harness did not log this summary.)";

/** A whole episode's messages, sorted once by whether they are pinned, so that trying an option walks none of them. */
type Pinning = {
  pinned: Numbered[];
  rest: Numbered[];
  /** The positions in `rest` of the results of pinned calls. */
  pinnedResults: number[];
  /** For each of `rest`, the position of the call that it answers, or else its own. */
  callers: number[];
  tokensOfRest: TokensBetween;
};

async function pinningOf(all: readonly Numbered[], isPinned: (message: Numbered) => boolean): Promise<Pinning> {
  const [pinned, rest] = [all.filter(isPinned), all.filter((one) => !isPinned(one))];
  const pinnedCalls = new Set(pinned.flatMap(({ message }) => message.tool_calls?.map(({ id }) => id) ?? []));
  const pinnedResults = rest.flatMap(({ message: { tool_call_id: id } }, at) => (id && pinnedCalls.has(id) ? at : []));
  const callerOf = new Map<string | undefined, number>();
  const callers = rest.map(({ message: { tool_call_id: answers, tool_calls = [] } }, at) => {
    const caller = callerOf.get(answers) ?? at;
    for (const { id } of tool_calls) if (id) callerOf.set(id, at);
    return caller;
  });
  return { pinned, rest, pinnedResults, callers, tokensOfRest: await runningTokens(messagesOf(rest)) };
}

/** `recent` is how many of the latest messages are kept, besides the pinned ones. */
type Options = Pinning & { recent: number; mayLackSummary: boolean };

/** A call is sent `head`, any summary, and then the unpinned messages from `from` up to `to`. */
type Split = { head: Numbered[]; summary?: string; from: number; to: number };

/** A result is never parted from its call: it is pinned with it, or else it draws the call into the latest. */
function splitAt(reply: number, { pinned, rest, pinnedResults, callers, recent }: Options): Split {
  const own = pinned.filter(({ index }) => index < reply);
  const to = Math.min(rest.length, Math.max(0, reply - own.length));
  const edge = Math.max(0, to - recent);
  const results = pinnedResults.flatMap((at) => (at < edge && rest[at]) || []);
  const from = edge < to ? (callers[edge] ?? edge) : to;
  return { head: [...own, ...results].sort((a, b) => a.index - b.index), from, to };
}

/** What a call was sent under these options. Undefined if its log says otherwise. */
async function fittingSplit(call: LoggedCall, options: Options): Promise<Split | undefined> {
  const { reply, kept, summary, filtered_tokens: logged } = call;
  const split = splitAt(reply, options);
  const size = split.head.length + split.to - split.from;
  const isUnlogged = options.mayLackSummary && summary === undefined && size < reply && kept === size + 1;
  // An empty summary is not sent.
  const summaries = summary ? [summaryOf(summary)] : [];
  if (!isUnlogged && size + summaries.length !== kept) return undefined;
  const ofHead = await tokensIn(messagesOf([...split.head, ...summaries]));
  const ofLatest = options.tokensOfRest(split.from, split.to);
  if (logged === undefined || ofHead === undefined || ofLatest === undefined)
    return isUnlogged ? undefined : { ...split, summary };
  if (isUnlogged) return logged > ofHead + ofLatest ? { ...split, summary: UNLOGGED } : undefined;
  return logged === ofHead + ofLatest ? { ...split, summary } : undefined;
}

const viewOf = ({ head, summary, from, to }: Split, { rest }: Pinning): View => ({
  cut: JSON.stringify([head.map(({ index }) => index), summary, from]),
  entries: () => entriesOf([...head, ...(summary ? [summaryOf(summary)] : []), ...rest.slice(from, to)]),
});

/** Undefined unless the options fit every call. */
async function viewsOf(lastFirst: readonly LoggedCall[], options: Options): Promise<Map<LoggedCall, View> | undefined> {
  const views = new Map<LoggedCall, View>();
  for (const call of lastFirst) {
    const split = await fittingSplit(call, options);
    if (!split) return undefined;
    views.set(call, viewOf(split, options));
  }
  return views;
}

/** The likeliest come first: no summary is missing, and the next user message is pinned, as it is by default. */
async function* possibleOptions({ messages, calls }: EpisodeLog, keepFirst: number): AsyncGenerator<Options> {
  const all = numbered(messages);
  const nextUser = messages.findIndex(({ role }, index) => role === "user" && index >= keepFirst);
  const pinnings: Pinning[] = [];
  for (const pinnedUser of new Set([nextUser, -1]))
    pinnings.push(await pinningOf(all, ({ index }) => index < keepFirst || index === pinnedUser));
  const largest = calls.reduce((most, { kept }) => Math.max(most, kept), 0);
  for (const mayLackSummary of [false, true])
    for (const pinning of pinnings)
      for (let recent = Math.min(largest, messages.length); recent >= 0; recent--)
        yield { ...pinning, recent, mayLackSummary };
}

export async function budgetedMemory(log: EpisodeLog): Promise<Rebuilt | undefined> {
  if (log.keep_first === undefined) return undefined;
  // The last call leaves out the most, so it alone rules out all but a few options.
  const lastFirst = log.calls.toReversed();
  for await (const options of possibleOptions(log, log.keep_first)) {
    const views = await viewsOf(lastFirst, options);
    if (!views) continue;
    const counts = await countsOnly(log);
    // Over the budget, a second try leaves no trace, and its summary takes the place of the one that the harness counted.
    const exact = counts.exact && counts.counted.length === 0;
    return { ...counts, exact, sentTo: (call) => views.get(call) };
  }
  return undefined;
}
