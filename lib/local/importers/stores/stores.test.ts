import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scoreLocally } from "@/lib/local/pipeline";
import { folderWith, jsonLines } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { describeShared, shared } from "@/lib/testing/shared";
import { KAYAK, OBOE, scoreBeside, TALLINN, TORTOISE, twoLives, twoLivesKey, wrongAnswers } from "@/lib/testing/stores";

const entries = (fields: (session: number, conversation: number) => object) =>
  [
    [KAYAK, 1, 1],
    [TORTOISE, 3, 1],
    [TALLINN, 1, 2],
  ].map(([text, session, conversation]) => ({ text, ...fields(session, conversation) }));
const ISO = ["", "-03-10T16:00:00", "", "-05-02T13:15:00"];
const isoTime = (session: number, conversation: number) => `203${conversation}${ISO[session]}`;

test.each([
  ["a session's number", { "memories.jsonl": entries((session, n) => ({ session, sample_id: `conv-0${n}` })) }],
  ["sessions counted from 0", { "memories.json": entries((session) => ({ session_idx: session - 1 })) }],
  [
    "a session's name in any field",
    { "memories.json": entries((session) => ({ at: { where: `session_${session}` } })) },
  ],
  ["turn ids", { "dump.json": entries((session) => ({ refs: [`D${session}:2`] })) }],
  [
    "turn ids, beside a picture's search words",
    { "memory.json": { memories: entries((session) => ({ dia_id: `D${session}:2`, query: "red kayak" })) } },
  ],
  ["an ISO time", { "dump.json": entries((...at) => ({ metadata: { when: isoTime(...at) } })) }],
  [
    "seconds since 1970, an hour off",
    { "store.json": entries((...at) => ({ ts: Date.parse(`${isoTime(...at)}+01:00`) / 1000 })) },
  ],
  ["a day", { "store.json": entries((...at) => ({ date: isoTime(...at).slice(0, 10) })) }],
  [
    "nested names",
    { "memory.json": { conv_01: { session_1: [KAYAK], session_3: [TORTOISE] }, conv_02: { session_1: [TALLINN] } } },
  ],
  [
    "pairs of text and turn",
    {
      "observations.json": {
        Bruno: [
          [KAYAK, "D1:2"],
          [TORTOISE, "D3:2"],
        ],
        Viktor: [[TALLINN, "D1:2"]],
      },
    },
  ],
  [
    "records by id",
    {
      "memory.json": {
        m1: { note: KAYAK, session: 1 },
        m2: { note: TORTOISE, session: 3 },
        m3: { note: TALLINN, session: 1 },
      },
    },
  ],
  [
    "an object above the entries",
    {
      "memory.json": [
        {
          user: "a",
          sessions: [
            { session: 1, facts: [KAYAK] },
            { session: 3, facts: [TORTOISE] },
          ],
        },
        { user: "b", sessions: [{ session: 1, facts: [TALLINN] }] },
      ],
    },
  ],
  [
    "a table",
    {
      "memories.csv": `Session;Conversation;Memory\n1;conv-01;${KAYAK}\n3;conv-01;${TORTOISE}\n1;conv-02;${TALLINN}\n`,
    },
  ],
  [
    "headings",
    {
      "memory/Bruno.md": `# Bruno\n## Session 1\n- ${KAYAK}\n## Session 3\n- Bruno adopted a tortoise\n  called Pebble.\n`,
      "memory/Viktor.md": `Session 1:\n${TALLINN}`,
    },
  ],
  [
    "paths",
    {
      "memory/conv-01/session_1.json": [KAYAK],
      "memory/conv-01/session_3.json": [TORTOISE],
      "memory/conv-02/session_1.json": [TALLINN],
    },
  ],
])("entries are tied by %s", async (_, files) => {
  const { memory, causes, finding, codes, report } = await scoreBeside(files);
  expect(memory()).toEqual([[KAYAK], [KAYAK], [KAYAK, TORTOISE]]);
  expect(memory("conv-02")).toEqual([[TALLINN], [TALLINN]]);
  expect(causes[1]).toEqual(["never-stored", 2]);
  expect(finding("memory-store").message).toContain(`from ${Object.keys(files)[0]}`);
  expect([codes, report.others, report.reading.unusedFiles]).toEqual([["memory-store"], undefined, []]);
});

test("whatever its fields are called and however it is nested, a store gives the same memory", async () => {
  const name = fc.stringMatching(/^x[qz]{2,5}$/);
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(name, { minLength: 4, maxLength: 4 }),
      fc.boolean(),
      async ([text, time, list, part], isNested) => {
        const rows = entries((...at) => ({ at })).map((row) => {
          const when = { [time]: isoTime(...row.at) };
          return { ...(isNested ? { [part]: when } : when), [text]: row.text };
        });
        const { memory } = await scoreBeside({ "out.json": isNested ? { [list]: rows.toReversed() } : rows });
        expect(memory()).toEqual([[KAYAK], [KAYAK], [KAYAK, TORTOISE]]);
      },
    ),
    { seed: 1, numRuns: 8 },
  );
});

const ofConversation = (n: number) => entries((session, at) => ({ session, at })).filter(({ at }) => at === n);
test.each([
  ["at its top", { "results.json": { results: wrongAnswers(), memories: entries((session) => ({ session })) } }],
  [
    "on each conversation's line",
    {
      "results.json": jsonLines(
        [wrongAnswers().slice(0, 3), wrongAnswers().slice(3)].map((qa, at) => ({
          sample_id: `conv-0${at + 1}`,
          memory_store: { notes: ofConversation(at + 1) },
          qa,
        })),
      ),
    },
  ],
])("a store inside the file of results is read, %s", async (_, files) => {
  const { memory, causes, codes, metric } = await scoreBeside(files);
  expect(memory()).toEqual([[KAYAK], [KAYAK], [KAYAK, TORTOISE]]);
  expect([causes[1], codes, metric("qa", "f1").n]).toEqual([["never-stored", 2], ["memory-store"], 5]);
});

test.each([
  ["what each row retrieved", { results: wrongAnswers(Array(5).fill({ memories: [KAYAK] })) }],
  ["rows under a system called memory", { memory: wrongAnswers(Array(5).fill({ note: KAYAK })) }],
  ["a setting", { config: { memory: { prompt: KAYAK } }, results: wrongAnswers() }],
  ["the dataset's own observations", { observation: [KAYAK], event_summary: [OBOE], qa: wrongAnswers() }],
])("in a file of results, %s is no store", async (_, results) => {
  expect((await scoreBeside({ "results.json": results })).codes).toEqual([]);
});

test("an entry may be one word or have no-break spaces, and its type is no part of it", async () => {
  const texts = ["Vegetarian", KAYAK.replaceAll(" ", "\u00a0")];
  const rows = texts.map((memory) => ({ memory, memory_type: "Persona Memory", user: "conv-01" }));
  expect((await scoreBeside({ "store.json": rows })).memory().at(-1)).toEqual(texts);
});

test.each([
  ["a session's only entry is two words", "m.json", { "conv-01": { session_1: ["Likes kayaks"] } }, ["Likes kayaks"]],
  ["an entry is in katakana", "m.json", { "conv-01": { session_1: ["カヤックツアー"] } }, ["カヤックツアー"]],
  ["lines stand in a code fence", "m.md", `\`\`\`text\n${KAYAK}\n\`\`\`\n`, [KAYAK]],
  ["a line with its own time is indented", "m.txt", `${KAYAK}\n 2031-04-07: ${OBOE}`, [`2031-04-07: ${OBOE}`, KAYAK]],
])("memory is whole where %s", async (_, name, content, texts) => {
  const { memory } = await scoreBeside({}, { memory: folderWith({ [name]: content }) });
  expect(memory().at(-1).toSorted()).toEqual(texts);
});

test("JSON inside a code fence is not read as lines of text", async () => {
  const memory = folderWith({ "m.jsonl": `\`\`\`jsonl\n{"text": "${KAYAK}"}\n\`\`\`` });
  expect((await scoreBeside({}, { memory })).finding("untied-store").remedy).toContain("code fence");
});

test("a line's own time ties it, and a date within its sentence does not", async () => {
  const [dated, undated] = [`4:00\u202fpm on 10\u00a0March, 2031: ${KAYAK}`, `On 7 April, 2031, ${TORTOISE}`];
  const { memory } = await scoreBeside({ "Bruno_events.txt": `${dated}\r\n\r\n${undated}\r\n` });
  expect(memory()).toEqual([[dated], [dated], [dated], [dated, undated]]);
});

test("turn ids stay as an entry's source, and turns that it quotes become it", async () => {
  const { episodes } = await scoreBeside({
    "memory.json": [
      { text: KAYAK, from: "conv-01/D1:1, conv-01/D1:2" },
      { text: "Bruno: I play the oboe now.", session: 2, user: "conv-01" },
    ],
  });
  expect(episodes[0].steps.flatMap(({ delta }) => delta.changes.map(({ source }) => source))).toEqual([
    ["D1:1", "D1:2"],
    ["D2:2"],
  ]);
});

test("retrieved ids get their entry's words, each from its own conversation, and a list of targets is no retrieval", async () => {
  const { tasks, causes, report } = await scoreBeside({
    "results.json": wrongAnswers([[0], [0], [0], [0], [0]].map((topk, at) => ({ target_boxes: [at % 2], topk }))),
    "boxes.jsonl": entries((session, n) => ({ block_id: session === 3 ? 1 : 0, session, user_id: `u${n}` })),
  });
  expect([tasks[0].result.retrieved, tasks[3].result.retrieved]).toEqual([
    [{ id: "0", text: KAYAK }],
    [{ id: "0", text: TALLINN }],
  ]);
  expect(report.reading?.roles).toContainEqual({ role: "retrievedIds", field: "topk", by: "values" });
  expect(causes.slice(0, 3)).toEqual([
    ["misread", 1],
    ["never-stored", 2],
    ["not-retrieved", 3],
  ]);
});

test("a store with no times tells never stored from not retrieved, and names no session for when an entry came", async () => {
  const { causes, tasks, episodes, finding } = await scoreBeside({
    "results.json": wrongAnswers(Array(5).fill({ retrieved: [KAYAK] })),
    "memories.json": [KAYAK, TORTOISE].map((memory) => ({ memory, created_at: "2026-01-05T10:00:00Z" })),
  });
  expect(causes.slice(0, 4)).toEqual([
    ["misread", null],
    ["never-stored", 2],
    ["not-retrieved", null],
    ["not-in-context", null],
  ]);
  expect(tasks[2].diagnosis.passage).toMatchObject({ source: "memory", step: null });
  expect(episodes[0].outline.map(({ undated }) => undated)).toEqual([undefined, undefined, undefined, "final"]);
  expect(finding("memory-store").message).toContain("in 1 of the run's 2 conversations. No entry has a session");
});

test("a final store says nothing of a question that was asked before the end", async () => {
  const task = (id: string, step: number) => ({
    task: id,
    track: "main",
    episode: "e",
    step,
    gold: "oboe",
    facts: [{ text: "oboe", step: 1 }],
  });
  const key = folderWith({
    "key.jsonl": [task("early", 1), task("last", 2)],
    "sessions.jsonl": [1, 2].map((step) => ({
      episode: "e",
      step,
      messages: [{ role: "user", content: "I play the oboe." }],
    })),
  });
  const run = folderWith({
    "answers.csv": "task,answer\nearly,harp\nlast,harp\n",
    "memory.txt": "The user plays the oboe.",
  });
  expect((await score(run, { key })).tasks.map(({ diagnosis }) => diagnosis.cause)).toEqual(["unknown", "misread"]);
});

test("a file for each session that repeats the one before is a snapshot, and what it lacks is forgotten", async () => {
  const { memory, causes } = await scoreBeside({
    "memory/conv-01/session_1.json": [KAYAK],
    "memory/conv-01/session_2.json": [KAYAK, OBOE],
    "memory/conv-01/session_3.json": [OBOE, TORTOISE],
  });
  expect(memory()).toEqual([[KAYAK], [KAYAK, OBOE], [OBOE, TORTOISE]]);
  expect(causes[0]).toEqual(["forgotten", 3]);
});

test("a log of operations gives updates and deletes", async () => {
  const { memory } = await scoreBeside({
    "memory_ops.jsonl": [
      { id: 1, memory_id: "a", event: "ADD", text: KAYAK, session: 1 },
      { id: 2, memory_id: "a", event: "NONE", text: OBOE, session: 1 },
      { id: 3, memory_id: "a", event: "UPDATE", old_text: KAYAK, text: OBOE, session: 2 },
      { id: 4, memory_id: "b", event: "ADD", text: TORTOISE, session: 3 },
      { id: 5, memory_id: "a", event: "DELETE", session: 3 },
    ],
  });
  expect(memory()).toEqual([[KAYAK], [OBOE], [TORTOISE]]);
});

test("a store from elsewhere takes the place of the upload's own, whatever it is called", async () => {
  const apart = join(folderWith({ "results.txt": OBOE }), "results.txt");
  const { memory } = await scoreBeside({ "memory.json": [KAYAK] }, { memory: apart });
  expect(memory().at(-1)).toEqual([OBOE]);
});

test("a store changes no score, even where its ids look like the key's", async () => {
  const results = { "results.json": wrongAnswers(Array(5).fill({ hits: ["S1"] })) };
  const [bare, stored] = [
    await scoreBeside(results),
    await scoreBeside({ ...results, "memory.json": [{ id: "S1", text: KAYAK }] }),
  ];
  expect(stored.tasks[0].result.retrieved).toEqual([{ id: "S1", text: KAYAK }]);
  expect(stored.report.tracks[0].metrics).toEqual(bare.report.tracks[0].metrics);
});

test("an agent's replies to the sessions are no store, though entries in the same shape are", async () => {
  const fileWith = (field: string) => ({ "ingest.json": [{ sample_id: "conv-01", session: 1, [field]: KAYAK }] });
  expect((await scoreBeside(fileWith("text"))).codes).toContain("memory-store");
  expect((await scoreBeside(fileWith("reply"))).codes).not.toContain("memory-store");
});

test("reports, logs, the dataset and a copy of the conversations are no stores", async () => {
  const turns = twoLives.flatMap(({ conversation }) => [1, 2].flatMap((n) => conversation[`session_${n}`]));
  const { codes, episodes } = await scoreBeside({
    "README.md": `# Our run\n${KAYAK}`,
    "memory_eval_report.txt": OBOE,
    "mem0_config.json": { prompt: "Extract the facts about Bruno from this conversation." },
    "retrieved_memories.json": { q1: [KAYAK] },
    "data/turns.json": turns,
    "data/locomo10.json": twoLives,
  });
  expect(codes.filter((code) => code.includes("store"))).toEqual([]);
  expect(episodes.map(({ hasSnapshots }) => hasSnapshots)).toEqual([false, false]);
});

test.each([
  ["no id, time or wording", "memory.json", ["Quarterly revenue exceeded forecasts.", "Shipping costs doubled."]],
  ["no entry with a text", "memory.json", [{ id: 1, embedding: [0.1, 0.2] }]],
  ["cut short", "memory.json", `[{"text": "${KAYAK}"}, {"te`],
  ["not UTF-8", "memory.txt", Buffer.from("Bruno bought a caf\xe9 in Ghent.\n", "latin1")],
])("a store that cannot be used says why (%s), and the run is scored", async (why, file, content) => {
  const { finding, metric, codes } = await scoreBeside({ [file]: content });
  expect(finding("untied-store")).toMatchObject({ file, severity: "warning", message: expect.stringContaining(why) });
  expect([codes, metric("qa", "f1").n]).toEqual([["untied-store"], 5]);
});

test("a store of conversations that the run did not answer is not used", async () => {
  const { finding } = await scoreBeside({ "results.json": wrongAnswers().slice(0, 3), "memory.json": [TALLINN] });
  expect(finding("untied-store").message).toContain("did not answer");
});

test("each of several runs gets its own store, and none gets one that could be another's", async () => {
  const runs = {
    "alpha/results.json": wrongAnswers(),
    "beta/results.json": wrongAnswers(Array(5).fill({ response: "Quito" })),
  };
  const messages = async (stores: object) => {
    const { report } = await score(folderWith({ ...runs, ...stores }), { key: twoLivesKey() });
    return [report, ...report.others].map(({ findings }) => findings.map(({ message }) => message).join());
  };
  expect(await messages({ "alpha/memory.json": [KAYAK], "beta/memory.json": [OBOE, TORTOISE] })).toEqual([
    expect.stringContaining("from alpha/memory.json: 1 entry"),
    expect.stringContaining("from beta/memory.json: 2 entries"),
  ]);
  expect(await messages({ "memory.json": [KAYAK] })).toEqual(Array(2).fill(expect.stringContaining("several runs")));
});

describeShared("real stores", () => {
  const key = shared("corpus/keys/locomo/locomo10.json");
  test.each([
    ["locomo-sa-mem/with-store", "894 entries, in 10 conversations. Each entry is tied"],
    ["locomo-memu/conv26-with-store", "238 entries, in 1 conversation. 88 entries have no session"],
  ])(
    "%s is read, and over two thirds of its failures have a cause",
    async (path, read) => {
      const [{ report }] = await scoreLocally({ path: shared("corpus", path), key });
      expect(report.findings.find(({ code }) => code === "memory-store").message).toContain(read);
      const failures = Object.values(report.causes).reduce((sum, tasks) => sum + tasks);
      expect(report.causes.unknown / failures).toBeLessThan(1 / 3);
    },
    120_000,
  );
});

const dated = entries((session, n) => ({ session, sample_id: `conv-0${n}` }));
test.each([
  ["of its own", { sample: { question: "What did you have for lunch?", answer: "Soup" }, entries: dated }],
  ["of the key's", { qa: [{ question: "Where did Viktor move?", answer: "Tallinn" }], entries: dated }],
  ["at its top", { question: "What did you have for lunch?", memories: dated }],
])("a store that keeps one sample question %s is read", async (_, store) => {
  const { memory, report } = await scoreBeside({ "memory.json": store });
  expect([report.others, memory().at(-1)]).toEqual([undefined, [KAYAK, TORTOISE]]);
});

test("the memories that were found for one of the key's questions are no store", async () => {
  const { finding } = await scoreBeside({
    "memories_1.json": { question: "Where did Viktor move?", memories: [TALLINN] },
  });
  expect(finding("memory-store")).toBeUndefined();
});

test("a log of what one answer drew on is no store for lying in a folder that is named after a memory system", async () => {
  const { codes } = await scoreBeside({
    "mem0/query_1.json": { retrieved_memories: [{ memory: TALLINN }], response: "Riga" },
  });
  expect(codes).toEqual([]);
});

test("a store that names its system is both a summary and a store", async () => {
  const { memory, report } = await scoreBeside({ "store.json": { system: "Mine", entries: dated } });
  expect([report.system, memory().at(-1)]).toEqual(["Mine", [KAYAK, TORTOISE]]);
});
