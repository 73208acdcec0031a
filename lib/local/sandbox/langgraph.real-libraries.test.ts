import { readFileSync } from "node:fs";
import { join } from "node:path";
import { AsyncBatchedStore, InMemoryStore } from "@langchain/langgraph-checkpoint";
import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { libraryScript } from "@/lib/testing/python";
import { episodes, Recorder } from "@/recorders/memboard-recorder";

const inPython = libraryScript("run_langgraph.py");

const [NOTES, PROFILE] = [["notes", "ada"], ["profile"]];
const [KITE, MOVE] = ["I bought a red kite at the market.", "We moved to Porto in the spring."];
const said = (id, content) => ({ id, role: "user", content });
const story = {
  "sessions.jsonl": [
    {
      episode: "a",
      step: 1,
      messages: [said("1:1", KITE), said("1:2", "a")],
      operations: [
        ["search", NOTES, {}],
        ["put", NOTES, "kite", { text: `Ada said: ${KITE}` }],
        ["put", NOTES, "tea", { content: "Likes tea", source: ["1:2"] }],
        ["put", PROFILE, "ada", { home: { city: "Lyon" }, pets: ["cat", "dog"], drives: false, car: null }],
      ],
    },
    {
      episode: "a",
      step: 2,
      messages: [said("2:1", MOVE)],
      operations: [
        ["put", NOTES, "kite", { text: `${KITE} ${MOVE}` }],
        ["put", PROFILE, "ada", { city: "Porto" }],
        ["put", PROFILE, "ada", { city: "Porto" }],
        ["delete", NOTES, "tea"],
        ["delete", NOTES, "never there"],
      ],
    },
    { episode: "b", step: 1, messages: [], operations: [["put", NOTES, "kite", { text: "Has no kite" }]] },
  ],
  "questions.jsonl": [
    { task: "kite", episode: "a", step: 1, question: "Kite?", operations: [["search", NOTES, { query: "Kite?" }]] },
    { task: "none", episode: "a", step: 1, question: "Job?", operations: [["search", ["jobs"], { query: "Job?" }]] },
    {
      task: "city",
      episode: "a",
      question: "City?",
      operations: [
        ["get", PROFILE, "ada"],
        ["put", NOTES, "late", { text: "Was asked about a city" }],
      ],
    },
    { task: "unread", episode: "b", question: "Pet?" },
  ],
};

const entry = (id, text) => ({ id, text });
const [kite, tea] = [entry("notes/ada/kite", `Ada said: ${KITE}`), entry("notes/ada/tea", "Likes tea")];
const porto = entry("profile/ada", "city: Porto");

function expectStory(run) {
  const column = (file, field) =>
    readFileSync(join(run, file), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)[field]);
  expect(column("steps.jsonl", "changes")).toEqual([
    [
      { op: "add", ...kite, source: ["1:1"] },
      { op: "add", ...tea, source: ["1:2"] },
      { op: "add", id: porto.id, text: "home city: Lyon\npets: cat\npets: dog\ndrives: false", source: [] },
    ],
    [
      { op: "update", id: kite.id, text: `${KITE} ${MOVE}`, source: ["1:1", "2:1"] },
      { op: "update", ...porto, source: [] },
      { op: "delete", id: tea.id },
    ],
    [{ op: "add", id: kite.id, text: "Has no kite", source: [] }],
  ]);
  expect(column("results.jsonl", "retrieved")).toEqual([[kite, tea], [], [porto], undefined]);
}

/** A compiled graph reaches its store through this wrapper, which calls only `batch`. */
function asInGraph(store) {
  const batched = new AsyncBatchedStore(store);
  batched.start();
  return batched;
}

test.each([
  ["directly", (store) => store],
  ["as a graph does", asInGraph],
])("the TypeScript recorder follows a LangGraph store that is used %s", async (_, reach) => {
  const run = new Recorder(folderWith(), { system: "LangGraph" });
  for await (const sessions of episodes(folderWith(story))) {
    const store = reach(run.watch(run.watch(new InMemoryStore())));
    const act = async ({ operations = [] }) => {
      for (const [name, ...given] of operations) await store[name](...given);
    };
    for (const session of sessions) {
      await act(session);
      run.step(session);
      for (const question of session.questions) await act(question);
      for (const question of session.questions) run.answer(question, "unknown");
    }
    await store.stop();
  }
  expectStory(run.folder);
});

test.runIf(inPython).each(["sync", "async"])("the Python recorder follows a real graph, %s", async (mode) => {
  const run = folderWith();
  await inPython(folderWith(story), run, mode);
  expectStory(run);
});
