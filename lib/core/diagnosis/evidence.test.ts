import { describe, expect, test } from "vitest";
import { replayEpisode } from "@/lib/testing/replay";
import { diagnose, EpisodeRecord, mixUpOf } from "./index";

const SESSIONS = [
  [
    "Ines: Big news! I joined a rowing club yesterday.",
    "Otto: I adopted a dog from the shelter. I also bought a kayak.",
    "Ines: For lunch I cooked lentils, leeks and barley.",
  ],
  [
    "Otto: I have bought a canoe as well.",
    "Ines: My sister moved to New York City.",
    "Otto: On Sundays I practise the trombone.",
    "Ines: Tonight I cooked a mushroom risotto for lunch guests.",
  ],
];
const TIMES = ["2031-03-10", "2031-04-07"];

/** Two sessions, after each of which memory gains the given entries. */
function recordOf(...stored) {
  const steps = SESSIONS.map((turns, at) => ({
    episode: "e",
    step: at + 1,
    time: TIMES[at],
    messages: turns.map((turn, n) => {
      const [name, content] = turn.split(": ");
      return { role: "user", id: `D${at + 1}:${n + 1}`, name, content };
    }),
    changes: stored[at]?.map((entry, n) => ({
      op: "add",
      id: `${at}.${n}`,
      ...(entry.text ? entry : { text: entry }),
    })),
  }));
  return new EpisodeRecord(replayEpisode("e", 0, steps));
}

const ask = (question: string, gold: string, ...evidence: string[]) => ({ task: "q", question, gold, evidence });
const failure = (task, record, retrieved?, opinionOn?) =>
  diagnose({ task, result: { task: "q", answer: "No idea", retrieved }, failed: true }, record, opinionOn);
const marked = (text: string, marks) => marks.map(([start, end]) => text.slice(start, end));

const JOINED = ask("When did Ines join a rowing club?", "9 March 2031", "D1:1");
const BOATS = ask("How many boats has Otto bought?", "two", "D1:2", "D2:1");
const PET = ask("What did Otto adopt?", "a dog", "D1:2");
const CITY = ask("Where did Ines's sister move?", "New York City", "D2:2");
const LUNCH = ask("What did Ines cook for lunch?", "lentils, leeks, barley", "D1:3");

describe("following the evidence", () => {
  test.each([JOINED, BOATS, PET, CITY, LUNCH])("a store that keeps every turn is never blamed: $question", (task) => {
    expect(failure(task, recordOf(...SESSIONS), SESSIONS.flat()).cause).toBe("misread");
    expect(failure(task, recordOf(...SESSIONS), []).cause).toBe("not-retrieved");
    expect(failure(task, recordOf(), SESSIONS.flat()).cause).toBe("misread");
  });

  test.each([
    ["Ines joined a rowing club on 9 March 2031.", "misread"],
    ["Ines joined a rowing club yesterday.", "misread"],
    ["Ines said that she had joined a rowing club the day before.", "misread"],
    ["Ines joined a rowing club on 2 March 2031.", "never-stored"],
    ["Ines joined a rowing club.", "never-stored"],
    ["Otto adopted a dog yesterday.", "never-stored"],
  ])("a date needs its event and its time: %s", (entry, cause) => {
    expect(failure(JOINED, recordOf([entry]))).toMatchObject({ cause, step: 1 });
  });

  test("an event without its detail is shown beside the turn, with the lost words", () => {
    const [{ telling, nearest, method }] = failure(
      JOINED,
      recordOf(["Otto has a dog.", "Ines joined a rowing club."]),
    ).facts;
    expect(nearest).toMatchObject({ sameEvent: true, passage: { text: "Ines joined a rowing club.", entry: "0.1" } });
    expect(marked(telling.text, nearest.lost)).toEqual(["yesterday"]);
    expect(method).toBe("alignment");
  });

  test("an entry about something else is not shown as the nearest", () => {
    const found = failure(JOINED, recordOf(["Otto has a dog."]));
    expect(found.facts[0].nearest).toBeUndefined();
    expect(found.passage.source).toBe("transcript");
  });

  test("a count needs each turn that it follows from", () => {
    expect(failure(BOATS, recordOf(["Otto bought a kayak."], ["Otto bought a canoe."])).cause).toBe("misread");
    const found = failure(BOATS, recordOf(["Otto bought a kayak."], ["Otto plays the trombone."]));
    expect(found).toMatchObject({
      cause: "never-stored",
      step: 2,
      facts: [{ cause: "misread" }, { origin: "evidence" }],
    });
  });

  test("each item of a list has its own fate", () => {
    const { facts } = failure(LUNCH, recordOf(["Ines cooked lentils.", "Ines cooked barley."]), [
      "Ines cooked lentils.",
    ]);
    expect(facts.map(({ text, cause }) => [text, cause])).toEqual([
      ["lentils", "misread"],
      ["leeks", "never-stored"],
      ["barley", "not-retrieved"],
    ]);
  });

  test("a source ties an entry to its turn, whenever it was written", () => {
    const late = (source) => failure(PET, recordOf([], [{ text: "Has a dog.", source }]));
    expect(late(["D1:2"])).toMatchObject({ cause: "misread", step: 2, facts: [{ method: "source" }] });
    expect(late(["D2:3"]).cause).toBe("never-stored");
  });
});

describe("absence", () => {
  test.each([
    [PET, [["Otto adopted a puppy."]], "misread"],
    [CITY, [[], ["Ines's sister moved to NYC."]], "misread"],
    [PET, [["Otto adopted a furball from the shelter."]], "unknown"],
    [PET, [["Otto visited the shelter."]], "never-stored"],
  ])("other words are no absence: %#", (task, stored, cause) => {
    expect(failure(task, recordOf(...stored)).cause).toMatch(cause);
    const withoutEvidence = { ...task, evidence: undefined };
    expect(failure(withoutEvidence, recordOf(...stored)).cause).toMatch(cause);
  });

  test("memory in another language is not blamed", () => {
    const record = recordOf(["Otto hat einen Hund aus dem Tierheim geholt.", "Ines rudert seit gestern im Verein."]);
    expect(failure(PET, record)).toMatchObject({ cause: "unknown", gap: "language" });
  });

  test("nor is English memory of a conversation in another language", () => {
    const step = {
      episode: "e",
      step: 1,
      messages: [{ role: "user", content: "Je garde une tortue à la maison." }],
      memory: ["Keeps a tortoise at home"],
    };
    const task = { task: "q", question: "Quel animal garde-t-elle ?", gold: "une tortue" };
    expect(failure(task, new EpisodeRecord(replayEpisode("e", 0, [step])))).toMatchObject({ gap: "language" });
  });

  test("a fact that is not found in the transcript either is not called missing, unless nothing was stored", () => {
    const task = {
      task: "q",
      question: "What is Otto like?",
      gold: "kind",
      facts: [{ text: "soft-hearted", step: 1 }],
    };
    expect(failure(task, recordOf(["Otto has a dog."]))).toMatchObject({ cause: "unknown", gap: "untold" });
    expect(failure(task, recordOf([])).cause).toBe("never-stored");
  });
});

describe("statements that are much alike", () => {
  /** Sessions a month apart, with a turn on each line. Memory gains the entries after the session of the same number. */
  function told(sessions: string[], entries: Record<number, string[]>) {
    const steps = sessions.map((session, at) => ({
      episode: "e",
      step: at + 1,
      time: `2031-0${at + 1}-20`,
      messages: session
        .split("\n")
        .map((content, n) => ({ role: "user", id: `D${at + 1}:${n + 1}`, name: "Ines", content })),
      changes: (entries[at + 1] ?? []).map((text, n) => ({ op: "add", id: `${at}.${n}`, text })),
    }));
    return new EpisodeRecord(replayEpisode("e", 0, steps));
  }

  test("a day of the month is a time, in memory as in the turn", () => {
    const task = ask("When did Ines meet her old crew?", "15 January 2031", "D1:1");
    const turns = ["I met my old crew on the 15th."];
    expect(failure(task, told(turns, { 1: ["Ines met her old crew on the 15th."] })).cause).toBe("misread");
    expect(failure(task, told(turns, { 1: ["Ines met her old crew on the 11th."] })).cause).toBe("never-stored");
  });

  test.each([
    ["Last Fri I met my old crew.", "Fri"],
    ["I met my old crew on the 15th.", "15th"],
  ])("the lost time is marked: %s", (turn, time) => {
    const task = ask("When did Ines meet her old crew?", "15 January 2031", "D1:1");
    const [{ telling, nearest }] = failure(task, told([turn], { 1: ["Ines met her old crew."] })).facts;
    expect(marked(telling.text, nearest.lost).join(" ")).toContain(time);
  });

  test("a holder does not give way to a statement that has the detail's words and nothing of the question", () => {
    const task = ask("What content is Ines creating for her channel?", "rowing videos", "D1:1");
    const turns = ["I am creating rowing content for my channel. Videos take ages."];
    const holder = "Ines is creating rowing content for her channel.";
    const record = told(turns, { 1: [holder, "Ines owns a rowing video game."] });
    expect(failure(task, record, [holder]).cause).toBe("misread");
  });

  test("a synonym for one word of a long detail does not hold it", () => {
    const task = ask("What does Ines plan to do at the opening of her boathouse?", "savor the calm water", "D1:1");
    const turns = ["I only want to savor the calm water, after so many sleepless nights."];
    const record = told(turns, { 1: ["Ines is enjoying her plans for the opening of the boathouse."] });
    expect(failure(task, record).cause).not.toBe("misread");
  });

  test("an undated note, written long after, is tied to the session that it fits best", () => {
    const task = ask("What did Ines carve for the harbour chapel?", "an oak lectern", "D1:1");
    const turns = [
      "For the harbour chapel I carved an oak lectern.\nIt shows patience, faith and calm.",
      "Bread is hard to bake.",
      "It rains.",
    ];
    const note = "Ines finished an oak lectern, a gift that shows patience, faith and calm.";
    expect(failure(task, told(turns, { 3: [note] })).cause).toBe("misread");
  });
});

describe("a second opinion", () => {
  const record = recordOf(["Ines rows.", "Otto adopted a furball from the shelter."]);

  test("a doubt is plain data, with the likeliest entry first", () => {
    const doubts = [];
    const found = failure(PET, record, undefined, (doubt) => void doubts.push(doubt));
    expect(found).toEqual(failure(PET, record));
    expect(found.facts[0].doubtful).toBe(true);
    expect(doubts).toEqual([
      {
        question: PET.question,
        fact: "a dog",
        tellings: [{ step: 1, text: SESSIONS[0][1] }],
        candidates: [
          { entry: "1", step: 1, text: "Otto adopted a furball from the shelter." },
          { entry: "2", step: 1, text: "Ines rows." },
        ],
      },
    ]);
  });

  test("its answer settles the fact", () => {
    const held = failure(PET, record, [], () => ({ entry: "1", quote: "a furball" }));
    expect(held).toMatchObject({ cause: "not-retrieved", step: 1, facts: [{ method: "opinion" }] });
    expect(marked(held.passage.text, held.passage.marks)).toEqual(["a furball"]);
    expect(failure(PET, record, [], () => "none")).toMatchObject({
      cause: "never-stored",
      facts: [{ method: "opinion" }],
    });
    expect(failure(PET, record, [], () => ({ entry: "9", quote: "dog" })).cause).toBe("unknown");
  });

  test("a fact that memory quotes is not asked about", () => {
    expect(failure(PET, recordOf(...SESSIONS), [], () => "none").cause).toBe("not-retrieved");
  });
});

describe("mix-ups", () => {
  const mixUp = (task, answer) => mixUpOf(task, { task: "q", answer }, recordOf());

  test("an answer that the other speaker told of themselves", () => {
    const task = { ...ask("What does Ines practise on Sundays?", "", "D2:3"), unanswerable: true };
    expect(mixUp(task, "The trombone")).toMatchObject({ kind: "other-speaker", speaker: "Otto", passage: { step: 2 } });
  });

  test("an answer from another session", () => {
    const { kind, passage } = mixUp(LUNCH, "Mushroom risotto");
    expect([kind, ...marked(passage.text, passage.marks)]).toEqual(["other-session", "mushroom", "risotto"]);
  });

  test.each(["A canoe", "Pancakes", "Lentils and risotto", "I do not know"])("none for the answer %s", (answer) => {
    expect(mixUp(LUNCH, answer)).toBeNull();
  });
});
