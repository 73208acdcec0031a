const manifest = (system: string) => ({
  format: "memboard/1",
  system,
  synthetic: true,
  probe: { vocabulary: 1000 },
});

const token = (...listed: [string, number][]) => {
  const top = listed.map(([token, probability]) => ({ token, logprob: Math.log(probability) }));
  return { ...top[0], top_logprobs: top };
};

export const EPISODE = "noor/50%#1";
export const LITERAL = "<memory>\n**one**\n`two`\n</memory><script>window.ran = true</script>";

const asked = (task: string, question: string, gold: string, answer: string, more = {}) => ({
  task,
  episode: EPISODE,
  grader: "exact",
  question,
  gold,
  answer,
  ...more,
});

/** Four sessions. Unless it is `careful`, the third drops the parrot. */
export function diary(system: string, careful = false) {
  const said = (content: string) => [{ role: "user", content }];
  const steps = [
    {
      time: "2031-03-01",
      messages: said("I keep a parrot named Quill. I work in the north greenhouse."),
      changes: [
        { op: "add", id: "pet", text: "Keeps a parrot named Quill" },
        { op: "add", id: "job", text: "Works in the north greenhouse" },
      ],
      probe: {
        logprobs: { content: [token([" parrot", 0.5], [" finch", 0.25]), token([" lover", 0.5], [" fan", 0.25])] },
      },
      world: { thought: "hiding a toothache" },
      weather: "drizzle",
    },
    {
      messages: said(LITERAL),
      changes: [
        { op: "update", id: "job", text: "Works in the south greenhouse" },
        { op: "add", id: "raw", text: LITERAL },
      ],
      probe: { entropy: 0.25 },
    },
    {
      messages: said("A quiet week."),
      changes: careful ? [] : [{ op: "delete", id: "pet" }],
      ...(!careful && { tokens: { before: 40, after: 25 }, probSafe: 0.1 }),
    },
    { messages: said("My brother is called Idris."), changes: [] },
  ];
  return {
    "manifest.json": manifest(system),
    "steps.jsonl": steps.map((step, at) => ({ episode: EPISODE, step: at + 1, ...step })),
    "results.jsonl": [
      asked("pet#0", "What is the parrot called?", "Quill", careful ? "Quill" : "Polly", {
        facts: [{ text: "Quill", step: 1 }],
        retrieved: ["Works in the south greenhouse"],
        ability: "recall",
        reviewer: "nightly",
      }),
      asked("job", "Which greenhouse?", "south", "south"),
      asked("a/b", "Who is the brother?", "Idris", "Omar", { facts: [{ text: "Idris", step: 4 }], ability: "family" }),
      { task: "50%", grader: "exact", question: "Which colour?", gold: "teal", answer: "red", ability: "recall" },
    ],
  };
}

const PIXEL =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** Two trials of one errand, of which the first fails. */
export const errand = {
  "manifest.json": manifest("Errand agent"),
  "results.jsonl": [0, 1].map((trial) => ({
    task: "fix",
    trial,
    episode: "fix",
    grader: "reward",
    question: "Make the clock test pass.",
    answer: "diff --git a/clock.py b/clock.py\n@@ -1 +1 @@\n-hours = 25\n+hours = 23\n",
    reward: trial,
    checks: [
      { name: "builds", passed: true },
      { name: "test_midnight", passed: trial === 1 },
    ],
  })),
  "steps.jsonl": [0, 1].flatMap((trial) =>
    [
      {
        messages: [
          { role: "assistant", tool_calls: [{ function: { name: "open_file", arguments: { path: "clock.py" } } }] },
          {
            role: "tool",
            content: [PIXEL, "/elsewhere.png"].map((url) => ({ type: "image_url", image_url: { url } })),
          },
        ],
        memory: ["The goal is a passing test", "A day has 24 hours"],
      },
      { memory: ["The goal is a passing test"], tokens: { before: 900, after: 300 } },
    ].map((step, at) => ({ episode: "fix", trial, step: at + 1, probe: { entropy: 0 }, ...step })),
  ),
};

export const HUGE = `${"lorem ipsum dolor ".repeat(290_000)}the very end`;

/** 500 sessions that add 7,000 entries, with one value of 5 MB. */
export const long = {
  "manifest.json": manifest("Hoarder"),
  "results.jsonl": [{ task: "t", episode: "long", grader: "exact", gold: "yes", answer: "yes" }],
  "steps.jsonl": Array.from({ length: 500 }, (_, at) => ({
    episode: "long",
    step: at + 1,
    messages: [{ role: "user", content: at === 494 ? HUGE : `Day ${at + 1}` }],
    changes: Array.from({ length: 14 }, (_, entry) => ({
      op: "add",
      id: `m${14 * at + entry}`,
      text: at === 494 && entry === 0 ? HUGE : `Note ${14 * at + entry}.`,
    })),
  })),
};
