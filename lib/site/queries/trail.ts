import { type Edit, follow } from "@/lib/core/diagnosis";
import type { Piece, TrailQuery, TrailReply } from "@/lib/site/api/episodes";
import { shortened } from "@/lib/site/explorer/ends";
import { cut, withMarks } from "@/lib/site/explorer/excerpt";
import { withLiteralMatches } from "@/lib/site/explorer/literal-trail";
import { wordDiff } from "@/lib/site/explorer/word-diff";
import { Refusal } from "@/lib/site/store/refusal";
import { episodeRecord } from "./episode-record";
import type { RunView } from "./run";

const MOST_TEXTS = 200;
const LONGEST_TEXT = 1000;

const piecesOf = ({ before, after }: Edit): Piece[] =>
  before !== null && after !== null
    ? wordDiff(before, after)
    : [{ text: after ?? before ?? "", change: after === null ? "removed" : undefined }];

/** The lifeline of a phrase or a memory entry, with each mention of it and each edit to it. */
export async function trailReply(run: RunView, episode: string, query: TrailQuery): Promise<TrailReply> {
  const { trial = 0, follow: phrase = "", entry } = query;
  if (!phrase && entry === undefined) throw new Refusal("invalid", "Give a phrase as `follow`, or an id as `entry`.");
  const record = await episodeRecord(run, episode, trial);
  if (!record) throw new Refusal("not-found", "This run has no such episode. Check its id and trial.");

  const { lifeline, edits, mentions } =
    entry === undefined
      ? withLiteralMatches(follow(record, { phrase }), record.steps, phrase)
      : follow(record, { entry });
  const events = [
    ...mentions.map(({ step, text, marks }) => ({
      step: step ?? 0,
      op: "say" as const,
      pieces: () => withMarks({ text }, marks),
    })),
    ...edits.map((edit) => ({ ...edit, pieces: () => piecesOf(edit) })),
  ].sort((a, b) => a.step - b.step);
  return {
    label: shortened(entry === undefined ? phrase : (edits[0]?.after ?? entry), 120),
    lifeline,
    events: events.map(({ step, op, pieces }, at) => ({
      step,
      op,
      text: cut(at < MOST_TEXTS ? pieces() : [], undefined, LONGEST_TEXT),
    })),
  };
}
