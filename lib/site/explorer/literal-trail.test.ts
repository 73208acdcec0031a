import { expect, test } from "vitest";
import { EpisodeRecord, follow } from "@/lib/core/diagnosis";
import { replayEpisode } from "@/lib/testing/replay";
import { withLiteralMatches } from "./literal-trail";

const steps = [
  { messages: [{ role: "user", content: "I will just tell us a story." }], memory: [] },
  { messages: [{ role: "user", content: "Will moved to the US." }], memory: [{ id: "w", text: "Will is in the US" }] },
  { messages: [{ role: "assistant", tool_calls: [{ function: { name: "find_member", arguments: { id: "m-7" } } }] }] },
  { messages: [{ role: "user", content: "The greenhouse leaks." }], memory: [] },
].map((step, at) => ({ episode: "e", step: at + 1, ...step }));
const record = new EpisodeRecord(replayEpisode("e", 0, steps));
const trailOf = (phrase) => withLiteralMatches(follow(record, { phrase }), record.steps, phrase);

test.each([
  ["find_member", [3]],
  ["m-7", [3]],
  ["Will", [2]],
  ["US", [2]],
  ["greenh", [4]],
  ["(nowhere", []],
])("following %s finds the steps that hold it", (phrase, said) => {
  expect(trailOf(phrase).mentions.map(({ step }) => step)).toEqual(said);
});

test("a name that is also a common word has a lifeline in memory", () => {
  expect(trailOf("Will").lifeline).toMatchObject({ told: 2, held: [{ from: 2, to: 4 }], lost: 4 });
});
