import fc from "fast-check";
import { expect, test } from "vitest";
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
])("masks %s", (text, masked) => {
  expect(withoutCredentials(text)).toBe(masked);
});

test.each([
  "the bearer of bad news, and a task-specific-memory-benchmark-2031",
  "sk-learn-is-not-a-credential-at-all",
  "api_key = os.environ.get(name)",
  "Authorization: pending approval from the manager",
  "https://example.org:8080/a@b",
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
