import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stem } from "@/lib/core/language/porter";
import { describeShared, shared } from "@/lib/testing/shared";
import { aime, identical } from "./literal";
import { locomoF1, mem0F1, sessionRecall } from "./locomo";

const measures = (answer: string, gold: string | number, ability = "single-hop") =>
  locomoF1.grade({ task: "t", answer, measures: { f1: 0 } }, { task: "t", gold, ability })?.measures;

describe("the stemmer", () => {
  test.each(
    `skies:sky dying:die innings:inning news:news is:is ties:tie died:die spied:spi day:day trying:tri using:use
     caresses:caress agreed:agre feed:feed hopping:hop falling:fall filing:file sized:size radically:radic
     possibly:possibl hopefully:hope geology:geolog adoption:adopt controlling:control rate:rate cease:ceas
     constructor:constructor`
      .split(/\s+/)
      .map((pair) => pair.split(":")),
  )("%s gives %s", (word, root) => expect(stem(word)).toBe(root));

  test("never lengthens or empties a word", () => {
    fc.assert(
      fc.property(fc.stringMatching(/^[a-z]{1,6}(ing|ed|ies|ational|y|e)?$/), (word) => {
        expect(stem(word).length).toBeGreaterThan(0);
        expect(stem(word).length).toBeLessThanOrEqual(word.length);
      }),
    );
  });
});

describeShared("NLTK's own stems", () => {
  test("all agree", () => {
    const stems = JSON.parse(readFileSync(shared("corpus/keys/porter/stems.derived.json"), "utf8"));
    expect(Object.keys(stems).length).toBeGreaterThan(5000);
    expect(Object.keys(stems).filter((word) => stem(word) !== stems[word])).toEqual([]);
  });
});

describe("the official F1", () => {
  test.each([
    ["stems, and drops articles and 'and'", "The kites and a drum", "kite drums", "single-hop", 1],
    ["joins a hyphenated word", "well being", "well-being", "single-hop", 0],
    ["keeps curly quotes", "“Dune”", "Dune", "single-hop", 0],
    ["finds no article inside an accented word", "Téa", "Té", "single-hop", 0],
    ["counts repeats", "tea tea tea", "tea", "temporal", 2 / 4],
    ["reads a numeric gold", "in 2019", 2019, "temporal", 2 / 3],
    ["cuts an open-domain gold at its semicolon", "yes", "Yes; she sails", "open-domain", 1],
    ["cuts no other gold", "yes", "Yes; she sails", "single-hop", 2 / 4],
    ["averages a multi-hop gold's pieces", "oboe, red kite, harp", "kite, oboe, drum", "multi-hop", (2 / 3 + 1) / 3],
    ["gives two empty texts nothing", "the", "a", "single-hop", 0],
  ])("%s", (_name, answer, gold, ability, f1) => expect(measures(answer, gold, ability)?.score).toBeCloseTo(f1, 12));

  test.each([
    ["That was NOT MENTIONED.", 1],
    ["No information available", 1],
    ["Unknown", 0],
  ])("gives %s a %i where there is no answer", (answer, score) => {
    expect(locomoF1.grade({ task: "t", answer }, { task: "t", unanswerable: true })?.measures).toEqual({ score });
  });

  test("rounds a tie to even, as the harness does", () => {
    expect(measures(`tea${" x".repeat(30)}`, "tea")).toEqual({ score: 1 / 16, rounded: 0.062, "gold-recall": 1 });
  });

  test("is symmetric and between 0 and 1, and padding never lowers gold recall", () => {
    fc.assert(
      fc.property(fc.lorem(), fc.lorem(), (answer, gold) => {
        const { score, "gold-recall": recall } = measures(answer, gold) ?? {};
        expect(score).toBe(measures(gold, answer)?.score);
        expect(score >= 0 && score <= 1).toBe(true);
        expect(measures(`${answer} more`, gold)?.["gold-recall"]).toBeGreaterThanOrEqual(recall);
      }),
    );
  });
});

test("mem0's F1 compares sets of unstemmed words, articles included", () => {
  const grade = mem0F1.grade({ task: "t", answer: "The kites, the drum." }, { task: "t", gold: "kite drum" });
  expect(grade?.measures.score).toBe(2 / 5);
});

test("session recall reads only the leading session of each evidence string", () => {
  const recall = (retrieved: unknown, evidence: string[]) =>
    sessionRecall.grade({ task: "t", retrieved }, { task: "t", evidence })?.measures.score;
  const ids = (...names: string[]) => names.map((id) => ({ id, text: "" }));
  expect(recall(ids("session_2", "session_9"), ["D2:1", "D2:5", "D4:1; D9:2", "D"])).toBe(1 / 2);
  expect(recall(ids("S4", "D2:8"), ["D2:1", "D4:1"])).toBe(1);
  expect(recall(ids("session_1"), [])).toBe(1);
  expect(recall([], ["D2:1"])).toBe(0);
  expect(recall(["a memory with no id"], ["D2:1"])).toBeUndefined();
});

test("the literal graders forgive only what their harnesses do", () => {
  const by = (grader: typeof aime, answer: string, gold: string) =>
    grader.grade({ task: "t", answer }, { task: "t", gold })?.measures.score;
  expect(['"204".', "2,04", "0204", "$204$"].map((answer) => by(aime, answer, "204"))).toEqual([1, 1, 0, 0]);
  expect([by(identical, "1-2", "1-2"), by(identical, "1-2", "12")]).toEqual([1, 0]);
});
