import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { score } from "@/lib/testing/score";
import { withoutCredentials } from "./credentials";
import { withDeclared } from "./manifest";

const FAKE = "madeUp0".repeat(6);

test.each([
  ...["sk-", "sk-ant-api03-", "xai-", "ghp_", "github_pat_", "hf_", "gsk_", "xoxb-", "AIza"].map((prefix) => [
    `use ${prefix}${FAKE} here`,
    "use [redacted] here",
  ]),
  [`id AKIA${"MADEUP00".repeat(2)}.`, "id [redacted]."],
  [`eyJ${FAKE}.eyJ${FAKE}.${FAKE}`, "[redacted]"],
  [`-----BEGIN PRIVATE KEY-----\n${FAKE}\n-----END PRIVATE KEY-----`, "[redacted]"],
  [`curl -H "Authorization: Basic madeup=="`, `curl -H "Authorization: Basic [redacted]"`],
  [`sent Bearer ${FAKE}`, "sent Bearer [redacted]"],
  [`OPENAI_API_KEY=${FAKE} python run.py`, "OPENAI_API_KEY=[redacted] python run.py"],
  [`{'api_key': 'made-up-words'}`, `{'api_key': '[redacted]'}`],
  [`{\\"x-api-key\\": \\"made-up-words\\"}`, `{\\"x-api-key\\": \\"[redacted]\\"}`],
  ["postgres://ada:madeup@localhost/db", "postgres://ada:[redacted]@localhost/db"],
  [`--token mb_${"madeUp".repeat(11)}`, "--token [redacted]"],
  [`mine is mb_${"madeUp".repeat(11)}.`, "mine is [redacted]."],
  ["sk-lf-1b9d6bcd-bbfd-4b2d-9b5d-ab8dfbbd4bed", "[redacted]"],
  ["redis://:madeup@cache:6379/0", "redis://:[redacted]@cache:6379/0"],
  ["GET /v1/models?key=madeUpWords&alt=json", "GET /v1/models?key=[redacted]&alt=json"],
  ["run.py --api-key madeupwords --top-k 5", "run.py --api-key [redacted] --top-k 5"],
  ["run.py --db-password='made!up' -v", "run.py --db-password='[redacted]' -v"],
  ["PGPASSWORD=madeup psql -h db", "PGPASSWORD=[redacted] psql -h db"],
  [`export NEO4J_PASSWORD="made up!"`, `export NEO4J_PASSWORD="[redacted]"`],
  [`{"user": "ada", "password": "m@de up"}`, `{"user": "ada", "password": "[redacted]"}`],
  [`{\\"secret\\": \\"made-up-words\\"}`, `{\\"secret\\": \\"[redacted]\\"}`],
  ["db:\n  password: m@deup99\n  port: 5432", "db:\n  password: [redacted]\n  port: 5432"],
])("masks %s", (text, masked) => {
  expect(withoutCredentials(text)).toBe(masked);
});

test.each([
  "the bearer of bad news, and a task-specific-memory-benchmark-2031",
  "sk-learn-is-not-a-credential-at-all",
  "api_key = os.environ.get(name)",
  "Authorization: pending approval from the manager",
  "https://example.org:8080/a@b",
  "m0-longmemeval-conversation-0001 and sk-LoCoMo-gpt4o-mini-20310102",
  "My password is Tulip42, and the secret: I never change it",
  "PGPASSWORD=$DB_PASSWORD psql, or --api-key <yours>",
  "password = form.get(field1)",
  `tokenizer(eos_token="end_of_text", max_token=12345)`,
])("leaves %s", (text) => {
  expect(withoutCredentials(text)).toBe(text);
});

test("masks fields by name at any depth of a manifest's metadata, and changes nothing in place", () => {
  const metadata = {
    agent: [{ llm_args: { key: "x" }, headers: { Authorization: "x" }, openaiApiKey: "x", max_tokens: 5 }],
  };
  const manifest = withDeclared({ format: "memboard/1", metadata }, {}, "run", true);
  expect(manifest.metadata.agent).toEqual([
    { llm_args: "[redacted]", headers: { Authorization: "[redacted]" }, openaiApiKey: "[redacted]", max_tokens: 5 },
  ]);
  expect(metadata.agent[0].openaiApiKey).toBe("x");
});

test("a value without credentials is returned as it is", () => {
  fc.assert(fc.property(fc.jsonValue(), (value) => Object.is(withoutCredentials(value), value)));
});

test("masks the fields that hold a password, token or key, and no count, slice or log-probability", () => {
  const names = ["DB_PASSWORD", "neo4j_password", "token", "secret", "openai_key", "botToken"];
  const metadata = Object.fromEntries(names.map((name) => [name, "madeup"]));
  expect(Object.values(withoutCredentials({ metadata }).metadata)).toEqual(names.map(() => "[redacted]"));
  const harmless = {
    slices: { token: "8k" },
    probe: { logprobs: { content: [{ token: "Lisbon", logprob: -1 }] } },
    metadata: { token: 512, sort_key: "date", eos_token: "</s>" },
  };
  expect(withoutCredentials(harmless)).toBe(harmless);
});

const manifest = { format: "memboard/1" };

test.each([
  ["m0-longmemeval-conversation-000", /^m0-longmemeval-conversation-000\d$/],
  ["password:case-000", /^password:case-000\d$/],
  [`sk-${FAKE}`, /^\[redacted\]~\w{12}$/],
])("ids that start with %s stay apart", async (start, shown) => {
  const ids = [`${start}1`, `${start}2`];
  const { tasks, episodes } = await score(
    folderWith({
      "manifest.json": manifest,
      "results.jsonl": ids.map((id) => ({ task: id, episode: id, gold: "Lisbon", answer: "Porto" })),
      "steps.jsonl": ids.map((episode) => ({ episode, step: 0, memory: "Lives in Lisbon" })),
    }),
  );
  expect(new Set(tasks.map(({ id }) => id)).size).toBe(2);
  for (const { id } of tasks) expect(id).toMatch(shown);
  expect(episodes.map(({ id }) => id)).toEqual(tasks.map(({ episode }) => episode));
});

test.each(["The wifi password is Tulip4242.", "Wifi password: Tulip4242"])(
  "a password that a persona tells is graded and diagnosed: %s",
  async (told) => {
    const asked = { episode: "e", question: "What is the wifi password?", gold: "Tulip4242", facts: [{ text: told }] };
    const note = { id: "wifi", text: `{"wifi password": "Tulip4242", "db_password": "Unasked99"}` };
    const { tasks, episodes } = await score(
      folderWith({
        "manifest.json": manifest,
        "results.jsonl": [
          { ...asked, task: "early", step: 0, answer: "password=Tulip4242" },
          { ...asked, task: "late", step: 1, answer: "I do not know" },
        ],
        "steps.jsonl": [
          { episode: "e", step: 0, messages: [{ role: "user", content: told }], memory: [note] },
          { episode: "e", step: 1, memory: [] },
        ],
      }),
    );
    expect(tasks).toMatchObject([{ answer: "password=Tulip4242" }, { cause: "forgotten", causeStep: 1 }]);
    expect(episodes[0].steps[0].delta.changes[0].text).toBe(
      `{"wifi password": "Tulip4242", "db_password": "[redacted]"}`,
    );
  },
);
