import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Task } from "@/lib/core/bundle";
import { isErrorMessage, isRefusal, matchAnswer, passesWith } from ".";

const verdictOn = (task: Partial<Task>, answer: string) => {
  const match = matchAnswer({ task: "t", ...task }, answer);
  return match && (match.miss ?? "right");
};

function cases(question: string, gold: Task["gold"], answers: Record<string, string>) {
  describe(`${question} ${JSON.stringify(gold)}`, () =>
    test.each(Object.entries(answers))("%j is %s", (answer, expected) =>
      expect(verdictOn({ question, gold }, answer)).toBe(expected),
    ));
}

cases("When did Noor move?", "7 May 2031", {
  "Noor moved on May 7th, 2031, and unpacked on 9 May.": "right",
  "2031-05-07": "right",
  "Yesterday, as she said on 8 May 2031.": "right",
  "In May 2031, on 7 May.": "right",
  "8 May 2031": "wrong-date",
  "Not on 7 May 2031, but on 2 June.": "wrong-date",
  "May 2031": "vague",
  "Before 9 May 2031": "vague",
  "Last week": "vague",
  "7 May 2031 or 2 June 2031": "vague",
  "The memories do not say when she moved.": "refused",
});

cases("When did Noor sail?", "The weekend before 22 July 2031", {
  "19 or 20 July": "right",
  "Last weekend before 2031-07-22": "right",
  "22 July 2031": "wrong-date",
  "Summer 2031": "vague",
});

cases("How many hives does Noor keep?", "three", {
  "She keeps 3 hives, up from 2 in May.": "right",
  "3: one by the shed, one by the gate, one on the roof, and no more": "right",
  "She has four hives, three of them new.": "wrong",
  "3 or 4": "vague",
  "1, 2, 3, 4, 5": "vague",
  Several: "vague",
  "To answer, let me count.\n\nShe had 2, and bought 1.\n\nTherefore, she keeps 2 + 1 = 3 hives.": "right",
  "<think>It may be 3.</think>5": "wrong",
});

cases("How long did the repair take?", "18 months", { "A year and a half": "right", "18 days": "wrong" });
cases("How many days was it?", "6 days. 7 days (counting both ends) is also acceptable.", {
  "A week": "right",
  "8 days": "wrong",
});

cases("Would Noor enjoy the opera?", "Likely no; she dislikes crowds", {
  "No, she would not.": "right",
  "Noor would probably not enjoy it.": "right",
  "Yes, though she dislikes crowds.": "wrong",
  "Yes or no": "vague",
  "No information available": "refused",
  "Would Noor enjoy the opera?": "vague",
});

cases("What instruments does Noor play?", "oboe, cello and drums", {
  "Drums, the cello, the oboe and a little piano": "right",
  "Noor plays:\n1. **Oboe** [Memory 2]\n2. **Cello**\n3. **Drums**": "right",
  "The oboe and the cello": "incomplete",
  "The oboe and the cello, but not the drums": "incomplete",
  "The flute": "wrong",
});

cases("Where does Noor live now?", "Tartu", {
  tartu: "right",
  "She moved from Riga to Tartu, where she rents a flat.": "right",
  "Let me think. Riga came first, then Oslo.\n\nFinal answer: Tartu": "right",
  "It is not stated outright, but probably Tartu.": "right",
  "Let me think. She spoke of Tartu.\n\nFinal answer: Riga": "wrong",
  "She moved from Tartu to Riga.": "wrong",
  "Not in Tartu, but in Riga": "wrong",
  "Riga or Tartu": "vague",
  "Riga, Oslo, Tartu, Bern": "vague",
  "Maybe Riga. Perhaps Tartu. Possibly Oslo.": "vague",
  "I do not know whether it is Tartu.": "refused",
  " ": "refused",
  "Error code: 429 - too many requests": "error",
});

cases("What did Noor buy?", "a sofa", { "A couch": "right", "Some furniture": "vague", "A lamp": "wrong" });
cases("What does Noor paint?", "red boats", { "Little red boats": "right", "Blue boats": "wrong" });
cases("Who taught Noor?", "Ada Okonkwo", { "Her teacher was Ada Okonkwo.": "right", "Ben Okonkwo": "wrong" });
cases("Which city did Noor visit?", ["New York", "Gotham"], { NYC: "right", Gotham: "right", Boston: "wrong" });
cases("Which came first, the flood or the fire?", "The fire", {
  "The fire came before the flood.": "right",
  "The flood came before the fire.": "wrong",
});
cases("What was the order of the stops?", "Riga, Tartu, Oslo", {
  "Riga, then Tartu, then Oslo": "right",
  "Oslo, Riga, Tartu": "wrong",
});
cases("What is the password?", "vurel tazo kimpa dofu", { "vurel tazo": "incomplete" });
cases("Which band did Noor see?", "The Who", { "She saw The Who.": "right", "The Kinks": "wrong" });
cases("她住在哪里？", "里斯本", { "她住在里斯本。": "right", 波尔图: "wrong" });

test.each([
  ["Nothing in the conversation says so.", "right"],
  ["That was Felix, not Noor.", "right"],
  ["", "refused"],
  ["A red kayak. No other boat is mentioned.", "should-decline"],
])("to an unanswerable question, %j is %s", (answer, expected) =>
  expect(verdictOn({ question: "What did Noor buy?", unanswerable: true }, answer)).toBe(expected),
);

test("a task without a text gold has no verdict", () => {
  for (const task of [{}, { gold: { city: "Tartu" } }, { gold: "A", options: ["x", "y"] }, { gold: "" }])
    expect(verdictOn(task, "A")).toBeNull();
});

test("a pasted conversation earns nothing, with or without its speakers' names", () => {
  const turns = ["Guess where I live now! I am in Tartu.", "Really? I thought my city had won you over!"];
  for (const names of [
    ["Noor: ", "Felix: "],
    ["", ""],
  ]) {
    const pasted = Array.from({ length: 12 }, (_, at) => names[at % 2] + turns[at % 2]).join("\n");
    expect(verdictOn({ question: "Where does Noor live?", gold: "Tartu" }, pasted)).toBe("vague");
  }
});

test("the reason names what is lacking, and the marks point into the whole answer", () => {
  const answer = "<think>Hm.</think>She plays the oboe.";
  expect(matchAnswer({ task: "t", gold: "oboe, drums" }, answer)).toMatchObject({
    reason: "The answer has part of the gold, but not “drums”.",
    marks: [[answer.indexOf("oboe"), answer.length - 1]],
  });
});

test("only an answer that does nothing else is a refusal or an error message", () => {
  const refusals = ["", "Unknown", "N/A", "I'm sorry, I can't recall.", "Based on the notes, it cannot be determined."];
  const answers = ["No", "No, she does not know him.", "An unknown admirer", "Not stated, but likely Tartu."];
  expect([...refusals, ...answers].filter(isRefusal)).toEqual(refusals);
  const errors = ["ERROR", "Error: timeout", "openai.RateLimitError: slow down", "Traceback (most recent call last):"];
  expect([...errors, "Error bars", "An exception to the rule"].filter(isErrorMessage)).toEqual(errors);
});

test("an uploaded yes rescues a doubtful paraphrase, and never a wrong date or a refusal", () => {
  const passes = (gold: string, answer: string, uploaded: boolean) => {
    const match = matchAnswer({ task: "t", question: "How long has Noor sung?", gold }, answer);
    return match && passesWith(match, uploaded);
  };
  expect(passes("four years", "Since 2027", true)).toBe(true);
  expect(passes("four years", "Since 2027", false)).toBe(false);
  expect(passes("since 2027", "Since 2025", true)).toBe(false);
  expect(passes("four years", "Unknown", true)).toBe(false);
  expect(passes("four years", "I have no record of that. She danced for four years.", true)).toBe(false);
  expect(passes("four years", "4 years", false)).toBe(false);
});

describe("for any answer", () => {
  const options = { seed: 14, numRuns: 500 };
  const pieces = "Tartu oboe red 3 two 7 May 2031 last week before not or and yes no , . \n ( ) Answer: unknown İ 😀";
  const texts = fc.array(fc.constantFrom(...pieces.split(" ")), { maxLength: 12 }).map((words) => words.join(" "));

  test("a verdict has a miss just where it is not right, a reason, and marks in order inside the answer", () =>
    fc.assert(
      fc.property(texts, texts, fc.oneof(texts, fc.string()), (question, gold, answer) => {
        const match = matchAnswer({ task: "t", question, gold }, answer);
        if (!match) return void expect(gold.trim()).toBe("");
        expect(match.miss === null).toBe(match.right);
        expect(match.reason).toMatch(/^The .+\.$/);
        const edges = [0, ...match.marks.flat(), answer.length];
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
        if (match.miss === "wrong-date" || match.miss === "refused") expect(passesWith(match, true)).toBe(false);
      }),
      options,
    ));

  test("a day is right on that day only, however it is written", () => {
    const styles = [
      (day: Date) => day.toISOString().slice(0, 10),
      ...["en-GB", "en-US"].map(
        (locale) => (day: Date) => day.toLocaleDateString(locale, { dateStyle: "long", timeZone: "UTC" }),
      ),
    ];
    const style = fc.constantFrom(...styles);
    fc.assert(
      fc.property(
        fc.integer({ min: 400, max: 30_000 }),
        fc.integer({ min: -3, max: 3 }),
        style,
        style,
        (day, off, one, other) => {
          const [gold, said] = [one(new Date(day * 864e5)), other(new Date((day + off) * 864e5))];
          expect(verdictOn({ question: "When?", gold }, `It was on ${said}.`)).toBe(off ? "wrong-date" : "right");
        },
      ),
      options,
    );
  });

  test("a list is right in any order, and incomplete without any one item", () => {
    const lists = fc.shuffledSubarray(["oboe", "Tartu", "figs", "kayaks", "origami", "lanterns"], { minLength: 2 });
    fc.assert(
      fc.property(lists, (items) => {
        const task = { question: "What does Noor like?", gold: items.toSorted().join(", ") };
        expect(verdictOn(task, items.join(" and "))).toBe("right");
        expect(verdictOn(task, items.slice(1).join(", "))).toBe("incomplete");
      }),
      options,
    );
  });
});

test.each([
  ["Ines was born on 1986-03-26.", "March\u202f26,\u202f1986", true],
  ["26 March 1986", "1986\u201103\u201126", true],
  ["26\u00a0March\u00a01986", "1986-03-26", true],
  ["26 March 1986", "March\u202f27,\u202f1986", false],
])("spaces and hyphens that do not break read as plain ones: %s, %s", (gold, answer, right) => {
  expect(matchAnswer({ task: "t", question: "When was Ines born?", gold }, answer).right).toBe(right);
});

test.each([
  "**March 26**, 1986",
  "26 **March** 1986",
  "_26 March 1986_",
  "__March 26__, 1986",
  "26  March  1986",
  "26-March-1986",
  "26 \u200bMarch 1986",
  '{"reasoning": "Her brother was born on 3 May 1984.", "answer": "26 March 1986"}',
])("markup changes no verdict on a date: %s", (answer) => {
  const verdictOn = (gold: string) => matchAnswer({ task: "t", question: "When was Ines born?", gold }, answer);
  const { right, marks } = verdictOn("26 March 1986");
  expect([right, verdictOn("27 March 1986").miss]).toEqual([true, "wrong-date"]);
  expect(answer.slice(...marks[0])).toMatch(/^(26|March).*1986$/);
});

test.each([
  ["3 months", "**3** months", true],
  ["3 months", "**3** days", false],
  ["3 months", "$3$ months", true],
  ["3 months", "13  weeks", true],
  ["$3", "$3", true],
])("markup changes no verdict on an amount: %s, %s", (gold, answer, right) => {
  expect(matchAnswer({ task: "t", question: "How much was it?", gold }, `It was ${answer}.`).right).toBe(right);
});

test.each([
  ["20", "We have 20 dozen eggs.", true],
  ["20 dozen", "20", true],
  ["20", "We have 30 dozen eggs.", false],
])("a question that names a scale is answered in it: %s, %s", (gold, answer, right) => {
  expect(matchAnswer({ task: "t", question: "How many dozen eggs are left?", gold }, answer).right).toBe(right);
});

test.each(["1986.03.26", "1986年3月26日", "26-Mar-1986"])("%s is a date", (answer) => {
  const verdictOn = (gold: string) => matchAnswer({ task: "t", question: "When was Ines born?", gold }, answer);
  expect([verdictOn("26 March 1986").right, verdictOn("27 March 1986").miss]).toEqual([true, "wrong-date"]);
});

test.each([
  "Short answer: No.",
  "Q: Does Ines have a dog?\nA: No.",
  "Assistant: No<|im_end|>",
  "analysisYes, one note tells of a dog, but it is her brother's.assistantfinalNo.",
  "<|channel|>analysis<|message|>Yes, maybe.<|end|><|start|>assistant<|channel|>final<|message|>No<|return|>",
  "<notes>Yes, a dog is named.</notes><final_answer>No</final_answer>",
  "{'answer': 'No', 'evidence': ['D1:3']}",
])("what a template or a decoder leaves around an answer is not read: %s", (answer) => {
  const verdictOn = (gold: string) => matchAnswer({ task: "t", question: "Does Ines have a dog?", gold }, answer);
  expect([verdictOn("No"), verdictOn("Yes")]).toMatchObject([{ right: true }, { miss: "wrong" }]);
  expect(verdictOn("No").unsure).toBeFalsy();
});
