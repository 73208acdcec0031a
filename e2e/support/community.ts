import { join } from "node:path";
import { bodyAt } from "../../lib/site/api/body";
import { QUIZ } from "../../lib/testing/quiz";
import { PASSWORD, type Site } from "./site";

export const CREDENTIALS = ["sk-invented0123456789abcdefgh", "plainly-invented-value", "invented.bearer.0123456789"];

const TASKS = Array.from({ length: 40 }, (_, n) => n);

/** Each benchmark's gold and facts hold its id, so a test can look for them anywhere. */
const keyOf = (benchmark: string) =>
  TASKS.map((n) => ({
    task: `q${n}`,
    track: "main",
    episode: `e${n % 4}`,
    question: `Word ${n}?`,
    gold: `${benchmark}gold${n}`,
    facts: [{ text: `${benchmark}fact${n}`, step: 1 }],
  }));

/** A bundle with the first `right` tasks right, and a credential wherever a harness may leave one. */
export function runFiles(benchmark: string, system: string, right = 30) {
  const [key, unshaped, bearer] = CREDENTIALS;
  const metadata = { api_key: unshaped, llm_args: { extra: unshaped }, command: `run --key ${key}` };
  const log = `curl -H "Authorization: Bearer ${bearer}"`;
  return {
    "manifest.json": { format: "memboard/1", benchmark, system, reasoner: "invented", notes: log, metadata },
    "results.jsonl": keyOf(benchmark).map(({ task, gold }, n) => ({
      task,
      answer: n < right ? gold : key,
      retrieved: [log],
      metadata,
    })),
    "steps.jsonl": [0, 1, 2, 3].map((n) => ({
      episode: `e${n}`,
      step: 1,
      messages: [{ role: "user", content: log }],
      memory: [`My key is ${key}`],
      metadata,
    })),
  };
}

export async function addBenchmark(site: Site, id: string) {
  const folder = site.write(id, { "definition.json": { ...QUIZ, id, name: id }, "key.jsonl": keyOf(id) });
  await site.cli("benchmark", "add", join(folder, "definition.json"));
  await site.cli("key", "add", id, join(folder, "key.jsonl"));
}

export const hideKey = (site: Site, id: string) =>
  site.cli("key", "add", id, join(site.folder, id, "key.jsonl"), "--hidden");

export type Caller = { cookie?: string; authorization?: string };

export function request(site: Site, caller: Caller, path: string, init: RequestInit = {}) {
  return fetch(site.url + path, {
    redirect: "manual",
    ...init,
    headers: { origin: site.url, ...caller, ...init.headers },
  });
}

export const asJson = (method: string, body: object, headers = {}) => ({
  method,
  body: JSON.stringify(body),
  headers: { "content-type": "application/json", ...headers },
});

export const cookieOf = (reply: Response): Caller => ({ cookie: reply.headers.getSetCookie()[0]?.split(";")[0] });

/** Signs up by an invitation link or, with none, by open registration. */
export async function signUp(site: Site, name: string, link?: string) {
  const invitation = { "x-memboard-invitation": link?.split("=")[1] ?? "" };
  const body = { name, email: `${name}@example.org`, password: PASSWORD };
  return cookieOf(await request(site, {}, "/api/auth/sign-up/email", asJson("POST", body, invitation)));
}

let uploads = 0;

export async function upload(site: Site, caller: Caller, files: Record<string, unknown>, query = ""): Promise<string> {
  const body = await new Response((await bodyAt(site.write(`upload-${uploads++}`, files))).stream).blob();
  return (await (await request(site, caller, `/api/v1/runs?${query}`, { method: "POST", body })).json()).id;
}
