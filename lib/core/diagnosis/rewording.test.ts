import { describe, expect, test } from "vitest";
import { replayEpisode } from "@/lib/testing/replay";
import { diagnose, EpisodeRecord } from "./index";

const MOVED = { question: "Where did Ines move?", gold: "New York City", told: "I moved to New York City last week." };
const PET = { question: "What pet did Ines get?", gold: "a dog", told: "I got a dog yesterday." };

describe.each([
  ["its turn", () => ({ evidence: ["t1"] })],
  ["its facts", (gold) => ({ facts: [{ text: gold, step: 1 }] })],
  ["only the gold", () => ({})],
])("a note that shares only everyday words with the telling, where the key gives %s", (_, keyed) => {
  test.each([
    ["Ines moved to NYC", MOVED, "misread"],
    ["Ines got a puppy", PET, "unknown"],
    ["Ines has a puppy", PET, "unknown"],
    ["Ines got a bicycle for the summer", PET, "never-stored"],
    ["Tom moved to New York City", MOVED, "never-stored"],
  ])("%s", (note, { question, gold, told }, cause) => {
    const messages = [{ role: "user", name: "Ines", id: "t1", content: told }];
    const record = new EpisodeRecord(replayEpisode("e", 0, [{ episode: "e", step: 1, messages, memory: [note] }]));
    const task = { task: "q", question, gold, ...keyed(gold) };
    expect(diagnose({ task, result: { task: "q", answer: "No idea" }, failed: true }, record).cause).toBe(cause);
  });
});
