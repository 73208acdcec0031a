import { expect, test } from "vitest";
import { replayEpisode } from "@/lib/testing/replay";
import { diagnose, EpisodeRecord } from "./index";

test.each([
  ["When was Noor born?", "26 March 1986", "Noor was born on March\u202f26,\u202f1986."],
  ["When was Noor born?", "26 March 1986", "Noor was born on 1986\u201103\u201126."],
  ["How many goats does Noor own?", "25", "Noor owns twenty\u2011five goats."],
  ["When did Noor adopt a goat?", "7 May 2023", "[8\u00a0May\u00a02023] Noor adopted a goat yesterday."],
  ["When was Noor born?", "26 March 1986", "Noor was born on **March 26**, 1986."],
  ["When did Noor adopt a goat?", "7 May 2023", "- **2023-05-08**: Noor adopted a goat yesterday."],
])("%s %s is held by a note, however that is typed: %s", (question, gold, note) => {
  const task = { task: "q", question, gold, facts: [{ text: gold, step: 1 }] };
  const record = new EpisodeRecord(replayEpisode("e", 0, [{ episode: "e", step: 1, memory: [note] }]));
  const found = diagnose({ task, result: { task: "q", answer: "no idea" }, failed: true }, record);
  expect([found.cause, found.passage?.text]).toEqual(["misread", note]);
});
