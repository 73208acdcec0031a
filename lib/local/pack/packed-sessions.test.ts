import fc from "fast-check";
import { expect, test } from "vitest";
import { PackedSessions } from "./packed-sessions";

test("thousands of sessions come back whole and in order, however their episodes are mixed", () => {
  const episodes = fc.sample(fc.constantFrom("a", "b", "c"), 4500);
  const added = episodes.map((episode, step) => ({
    episode,
    step,
    messages: [{ role: "user", content: `Día ${step}` }],
  }));
  const sessions = new PackedSessions();
  for (const session of added) {
    sessions.add(session);
    if (session.step % 1500 === 0) expect(sessions.get(session.episode).at(-1)).toEqual(session);
  }
  expect([...sessions.values()]).toEqual(
    [...new Set(episodes)].map((id) => added.filter(({ episode }) => episode === id)),
  );
  expect([sessions.size, sessions.has("d"), sessions.get("d")]).toEqual([3, false, undefined]);
});
