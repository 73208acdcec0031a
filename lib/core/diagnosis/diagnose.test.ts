import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { replayEpisode } from "@/lib/testing/replay";
import { diagnose, EpisodeRecord, findWords, follow, GAPS } from "./index";

const recordOf = (steps) =>
  new EpisodeRecord(
    replayEpisode(
      "e",
      0,
      steps.map((step, at) => ({ episode: "e", step: at + 1, ...step })),
    ),
  );
const says = (content: string) => ({ messages: [{ role: "user", content }] });
const marked = (text: string, marks) => marks.map(([start, end]) => text.slice(start, end));

const HOME = { task: "q", question: "Where does Noor live?", gold: "Tartu", facts: [{ text: "Tartu", step: 1 }] };
const failure = (task, result, steps?) =>
  diagnose(
    { task: { ...HOME, ...task }, result: { task: "q", answer: "Riga", ...result }, failed: true },
    steps && recordOf(steps),
  );

describe("causes", () => {
  const held = [{ memory: ["Lives in Tartu"] }];

  test("an earlier note that has the value in another fact is not the fact, but one of the same subject is", () => {
    const task = {
      question: "Where was the captain of the Petrel born?",
      gold: "Leeds",
      facts: [{ text: "Hale", step: 2, subject: "Petrel" }],
    };
    const storing = (note) => [{ memory: [note] }, says("The Petrel is commanded by Captain Hale."), { memory: [] }];
    expect(failure(task, {}, storing("Captain Hale was born in Oxmarsh"))).toMatchObject({
      cause: "never-stored",
      step: 2,
    });
    expect(failure(task, {}, storing("Captain Hale took the Petrel to Oxmarsh"))).toMatchObject({
      cause: "forgotten",
      step: 3,
    });
  });

  test("a later session's other fact about the value does not keep the fact alive", () => {
    const task = {
      question: "Where was the captain of the Petrel born?",
      facts: [{ text: "Hale", step: 1, subject: "Petrel" }],
    };
    const [link, other] = ["The Petrel is commanded by Captain Hale.", "Captain Hale was born in Oxmarsh."];
    const steps = [
      { ...says(link), memory: [link] },
      { ...says(other), memory: [link, other] },
      { memory: [other] },
      {},
    ];
    expect(failure(task, {}, steps)).toMatchObject({ cause: "forgotten", step: 3 });
  });

  test("a forgotten fact has its lifeline, and the passage with its words marked", () => {
    const found = failure({}, {}, [{ ...says("I moved to Tartu."), ...held[0] }, {}, { memory: [] }, {}]);
    expect(found).toMatchObject({ cause: "forgotten", step: 3, fact: 0, passage: { source: "memory", step: 1 } });
    expect(marked(found.passage.text, found.passage.marks)).toEqual(["Tartu"]);
    expect(found.facts[0].lifeline).toEqual({ told: 1, held: [{ from: 1, to: 3 }], lost: 3, asked: 4 });
    expect(found.facts[0].telling.text).toBe("I moved to Tartu.");
  });

  test.each([
    ["an empty context", {}, { retrieved: [] }, held, "not-retrieved", 1],
    ["no record of retrieval", {}, {}, held, "misread", 1],
    [
      "a pinned entry",
      {},
      { retrieved: [] },
      [{ memory: [{ id: "a", text: "Lives in Tartu", pinned: true }] }],
      "misread",
      1,
    ],
    [
      "an entry retrieved by id alone",
      {},
      { retrieved: [{ id: "a", text: "" }] },
      [{ memory: [{ id: "a", text: "Lives in Tartu" }] }],
      "misread",
      1,
    ],
    ["a loss after the question", { step: 1 }, {}, [...held, { memory: [] }], "misread", 1],
    ["a fact lost and stored again", {}, {}, [...held, { memory: [] }, ...held], "misread", 3],
    ["a move to another entry", {}, {}, [...held, { memory: ["Noor's home is Tartu"] }], "misread", 1],
    ["an empty context without snapshots", {}, { retrieved: [] }, undefined, "not-in-context", null],
    ["a context with the fact, without snapshots", {}, { retrieved: "Lives in Tartu" }, undefined, "misread", null],
    [
      "a context with one of two facts, without snapshots",
      { facts: [...HOME.facts, { text: "attic" }] },
      { retrieved: "Lives in Tartu" },
      undefined,
      "not-in-context",
      null,
    ],
    [
      "a value that was true once before",
      { facts: [{ text: "Tartu", step: 3, replaces: "Riga" }] },
      {},
      [...held, { memory: ["Lives in Riga"] }, {}],
      "stale",
      3,
    ],
    [
      "an old value that is gone too",
      { facts: [{ text: "Tartu", step: 2, replaces: "Riga" }] },
      {},
      [{ memory: ["Lives in Riga"] }, { memory: [] }],
      "never-stored",
      2,
    ],
    [
      "two facts, by the earlier rule",
      { facts: [{ text: "attic", step: 1 }, ...HOME.facts] },
      {},
      [...held, { memory: [] }],
      "forgotten",
      2,
    ],
  ])("%s", (_name, task, result, steps, cause, step) => {
    expect(failure(task, result, steps)).toMatchObject({ cause, step });
  });

  test.each([
    ["memory", {}, {}, undefined],
    ["error", {}, { error: "timed out" }, held],
    ["error", {}, { answer: "Error: LLM call failed: Error code: 429" }, held],
    ["messages", { facts: undefined }, { retrieved: [] }, undefined],
    ["nothing", { facts: [] }, {}, [{ ...says("We live in Tartu."), memory: [] }]],
    ["nothing", { facts: [] }, { retrieved: "Lives in Tartu" }, undefined],
    ["unanswerable", { facts: undefined, unanswerable: true }, {}, held],
    ["words", { gold: "Likely no", facts: [{ text: "Likely no" }] }, {}, [{ memory: ["Likes tea"] }]],
    ["doubt", {}, {}, [{ memory: ["No longer lives in Tartu"] }]],
    [
      "facts",
      { question: "How many pets?", gold: 5, facts: undefined },
      {},
      [{ ...says("I have 2 cats and 3 dogs."), memory: [] }],
    ],
  ])("unknown names what is lacking: %s", (gap, task, result, steps) => {
    expect(failure(task, result, steps)).toMatchObject({ cause: "unknown", step: null, gap });
    expect(GAPS[gap].field).toBeTruthy();
  });

  test.each([
    ["My manager took me aside about the surprise audit.", "surprise audit", "misread"],
    ["A neighbour dragged me along to fencing.", "fencing", "misread"],
    ["Felix dragged me along to fencing.", "fencing", "misread"],
    ["My sister has booked fencing lessons for me.", "fencing", "misread"],
    ["My sister says that my fencing has improved.", "fencing", "misread"],
    ["My sister has taken up fencing.", "fencing", "never-stored"],
    ["My sister has taken up fencing, and I am glad for her.", "fencing", "never-stored"],
    ["My sister has taken up fencing in my street.", "fencing", "never-stored"],
  ])("whose fact it is, where another person opens the sentence: %s", (said, text, cause) => {
    const task = { question: "What is on Noor's mind?", gold: text, facts: [{ text, step: 1, subject: "Noor" }] };
    for (const line of [said, `Noor: ${said}`, `[2031-05-08] Noor: ${said}`])
      expect(failure(task, {}, [{ memory: [line] }]).cause, line).toBe(cause);
  });

  test("the gold is the fact where a session told it", () => {
    const found = failure({ facts: undefined }, {}, [{ memory: [] }, says("We live in Tartu.")]);
    expect(found).toMatchObject({ cause: "never-stored", step: 2, facts: [{ origin: "gold" }] });
  });

  test("probes decide over text, and a write failure comes first", () => {
    const probe = (step, written, read) => ({ fact: "home", step, written, read });
    const causeOf = (...factProbes) => failure({}, { factProbes }, held);
    expect(causeOf(probe(1, true, false), probe(2, false, false))).toMatchObject({ cause: "never-stored", step: 2 });
    expect(causeOf(probe(1, true, true), probe(2, true, false))).toMatchObject({ cause: "not-retrieved", step: 2 });
    expect(causeOf(probe(1, false, true))).toMatchObject({ cause: "misread" });
  });
});

describe("matching", () => {
  const states = (question: string, text: string, retrieved: string) =>
    failure({ question, gold: text, facts: [{ text }] }, { retrieved }).facts[0].inContext;

  test.each([
    ["What did Noor do?", "taught swimming", "Noor teaches kids to swim", true],
    ["When did Noor move?", "7 May 2031", "Noor moved on 2031-05-07", true],
    ["When did Noor move?", "7 May 2031", "Noor moved on May 17, 2031", false],
    ["When did Noor move?", "7 May 2031", "[2031-05-08] Noor moved yesterday", true],
    ["When did Noor move?", "8 May 2031", "[2031-05-08] Noor moved yesterday", false],
    ["When did Noor move?", "8 May 2031", "[2031-05-08] Noor baked a cake", false],
    ["When did Noor move?", "the Friday before 8 May 2031", "Noor moved on 2 May 2031", true],
    ["When did Noor move?", "2030", "8 May 2031: Noor moved last year", true],
    ["How old is Noor?", "25", "Noor is twenty-five years old", true],
    ["What rent does Noor pay?", "$1,250.50", "Rent: 1250.5 dollars", true],
    ["How many cats has Noor?", "3", "Runs 3 miles. Has 2 cats.", false],
    ["How many cats has Noor?", "3", "3:15 pm on 8 May, 2031: Noor has cats", false],
    ["Where does Noor live?", "Tartu", "Felix lives in Tartu", false],
    ["Where does Noor live?", "Tartu", "Noor's sister lives in Tartu", false],
    ["Where does Noor live?", "Tartu", "Noor lives in Riga and Felix lives in Tartu", false],
    ["Where does Noor live?", "Tartu", "Felix and Noor live in Tartu", true],
    ["Where does Noor live?", "Tartu", "My sister says that I should stay in Tartu", true],
    ["Where does Noor's sister live?", "Tartu", "Her sister lives in Tartu", true],
    ["Where does Noor live?", "Porto", "Lives near Portobello", false],
    ["她住在哪里？", "里斯本", "她搬到了里斯本。", true],
  ])("%s %s, in: %s", (question, fact, text, expected) => {
    expect(states(question, fact, text)).toBe(expected);
  });

  test("a rare word counts for more than a common one", () => {
    const common = Array.from({ length: 30 }, (_, at) => `Garden note ${at}`);
    const inContext = (last: string) => states("What does Noor want?", "garden gazebo", [...common, last].join("\n"));
    expect(inContext("Wants a gazebo")).toBe(true);
    expect(inContext("Wants a garden")).toBe(false);
  });

  test("any text is found where it is quoted, with marks inside the passage, by scan and by index alike", () => {
    const word = fc.constantFrom(
      "ponies",
      "dying",
      "Łódź",
      "1,250",
      "went",
      "happily",
      "skies",
      "07:30",
      "東京",
      "€",
      "twelve",
      "a",
      "agreed",
      "possibly",
    );
    const text = fc
      .array(fc.oneof(word, fc.stringMatching(/^[a-z]{3,12}$/)), { minLength: 1, maxLength: 5 })
      .map((words) => words.join(" "));
    fc.assert(
      fc.property(text, fc.boolean(), (phrase, isIndexed) => {
        fc.pre(findWords(phrase, phrase).length > 0);
        const record = recordOf([{ memory: ["Other things", `Noted: ${phrase}`] }]);
        if (isIndexed) for (let at = 0; at < 101; at++) follow(record, { phrase: `${at + 5000}` });
        expect(follow(record, { phrase }).lifeline.held).toEqual([{ from: 1, to: null }]);
        for (const found of marked(phrase, findWords(phrase, phrase))) expect(found.trim()).not.toBe("");
      }),
    );
  });
});

describe("following", () => {
  const record = recordOf([
    { ...says("I play the oboe."), changes: [{ op: "add", id: "m", text: "Plays the oboe" }] },
    { changes: [{ op: "update", id: "m", text: "Played oboes in a band" }] },
    { changes: [{ op: "update", id: "m", text: "Plays drums" }] },
    { changes: [{ op: "delete", id: "m" }] },
  ]);
  const edits = (trail) => trail.edits.map(({ step, before, after }) => [step, before, after]);

  test("a phrase ends where it is overwritten", () => {
    const trail = follow(record, { phrase: "oboe" });
    expect(trail.lifeline).toEqual({ told: 1, held: [{ from: 1, to: 3 }], lost: 3, asked: null });
    expect(edits(trail)).toEqual([
      [1, null, "Plays the oboe"],
      [2, "Plays the oboe", "Played oboes in a band"],
      [3, "Played oboes in a band", "Plays drums"],
    ]);
  });

  test("an entry lasts until it is deleted", () => {
    const trail = follow(record, { entry: "m" });
    expect(trail.lifeline).toMatchObject({ told: 1, held: [{ from: 1, to: 4 }], lost: 4 });
    expect(edits(trail).at(-1)).toEqual([4, "Plays drums", null]);
  });

  test("a fact's words are found in other forms", () => {
    const text = "On May 7, 2031 she bought two ponies.";
    expect(marked(text, findWords("buys 2 pony 2031-05-07", text))).toEqual(["May 7, 2031", "bought", "two", "ponies"]);
  });
});
