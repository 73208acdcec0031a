import { groupBy } from "@/lib/core/stats/group-by";
import type { Clues } from "./clues";
import type { Conversations } from "./conversations";
import type { Write } from "./write";

/** What is kept in memory of each write while its file is read. The write itself waits on disk. */
export type Ballot = {
  /** Writes that stand together, under the same labels and owner. They are usually of one conversation. */
  group: string;
  /** The entry's id, for a write that changes or removes it, and for the one that added it. */
  id?: string;
  isChange: boolean;
  /** The conversation that it names. */
  named?: string;
  /** The conversation that the run calls by its owner's name. */
  alias?: string;
  /** The conversation that its time or its words point to. */
  vote?: string;
};

export function ballotOf({ op, id, text, labels }: Write, clues: Clues, path: string, known: Conversations): Ballot {
  const { owners, named, times } = clues;
  const ballot = { group: JSON.stringify([labels, owners]), id, isChange: op !== "add" };
  if (named) return { ...ballot, named };
  const timed = Object.values(times).flatMap(({ at, hasClock }) => (hasClock && known.startingAt(at)) || []);
  const alias = [...owners, ...labels].map((owner) => known.calledBy(owner)).find(Boolean);
  // A store often leaves out whom an entry is about, and has the speaker's name as its owner or in its file's name.
  const vote =
    timed[0] ??
    (text ? known.wordedLike([text, ...owners, ...labels, path.replace(/\.\w+$/, "")].join(" ")) : undefined);
  return { ...ballot, alias, vote };
}

/** The share of a group's votes that makes the whole group one conversation's. */
const AGREED = 0.85;
/** The share of a group that must have voted for it. */
const TURNOUT = 0.3;

function winnerOf(ballots: Ballot[]): string | undefined {
  const votes = ballots.flatMap(({ named, vote }) => named ?? vote ?? []);
  const [winner] = [...groupBy(votes, (vote) => vote).values()].sort((a, b) => b.length - a.length);
  const isClear = winner && winner.length >= votes.length * AGREED && winner.length >= ballots.length * TURNOUT;
  return isClear ? winner[0] : undefined;
}

/** In a list of several conversations, an entry with no sign of its own goes with its neighbours, if those agree. */
function byNeighbours(votes: (string | undefined)[]): (string | undefined)[] {
  const carried = (list: (string | undefined)[]): (string | undefined)[] => {
    let last: string | undefined;
    return list.map((vote) => {
      last = vote ?? last;
      return last;
    });
  };
  const [before, after] = [carried(votes), carried(votes.toReversed()).reverse()];
  return votes.map((_, at) =>
    (before[at] ?? after[at]) === (after[at] ?? before[at]) ? (before[at] ?? after[at]) : undefined,
  );
}

/** The conversation of each of a file's writes, in their order. `only` is the run's conversation, if it has just one. */
export function tieConversations(ballots: Ballot[], only: string | undefined): (string | undefined)[] {
  const tied = new Map<Ballot, string | undefined>();
  const ofFile = winnerOf(ballots);
  for (const group of groupBy(ballots, ({ group }) => group).values()) {
    const alias = group[0]?.alias;
    const voters = group.filter(({ vote }) => vote).length;
    // A few entries' words are weaker evidence than the name that the run itself uses, or than the rest of their file.
    const whole = voters < 5 ? (alias ?? ofFile ?? winnerOf(group)) : (winnerOf(group) ?? alias);
    const isMixed = !whole && voters >= group.length / 2;
    const own = isMixed ? byNeighbours(group.map(({ vote }) => vote)) : [];
    for (const [at, ballot] of group.entries()) tied.set(ballot, ballot.named ?? whole ?? own[at] ?? ofFile ?? only);
  }
  // An update or a delete goes where its entry went.
  const entries = new Map<string, string | undefined>();
  return ballots.map((ballot) => {
    const name = `${ballot.group} ${ballot.id}`;
    const added =
      ballot.isChange && ballot.id !== undefined
        ? (entries.get(name) ?? ballot.named ?? ballot.alias ?? entries.get(ballot.id))
        : undefined;
    const episode = added ?? tied.get(ballot);
    if (ballot.id !== undefined) entries.set(name, episode).set(ballot.id, episode);
    return episode;
  });
}
