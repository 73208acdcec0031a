import { createHash } from "node:crypto";
import { type Result, type Task, textOf } from "@/lib/core/bundle";
import { type Replacer, replaceCredentials, secrecyOfField } from "./credential-rules";

const REDACTED = "[redacted]";

/** Whether a value that looks like a credential is part of the benchmark, and so must stay. */
export type IsAsked = (secret: string) => boolean;

/** A masked id ends in a digest of the whole, so that two ids never become one. */
export function maskedId(id: string): string {
  const masked = replaceCredentials(id, () => REDACTED, true);
  return masked === id ? id : `${masked}~${createHash("sha256").update(id).digest("hex").slice(0, 12)}`;
}

const ID_FIELDS = new Set(["task", "episode", "cluster", "ability", "id", "tool_call_id", "evidence", "source"]);
/** Names under these are data, such as the `token` beside a log-probability, and never those of secrets. */
const DATA_FIELDS = new Set(["logprobs", "slices", "scores", "measures", "verdict"]);
/** Under these, a field called `id` or `source` is anyone's, and may hold anything. */
const FREE_FIELDS = new Set(["metadata", "arguments", "answer", "gold"]);

/** What a value is, by the fields that lead to it. */
type Within = "record" | "id" | "data" | "free" | "parameters";

type Field = { secrecy: ReturnType<typeof secrecyOfField>; holds: Within };

/** A run repeats a few names millions of times, so what each means is worked out once. */
const knownFields = new Map<string, Field>();

function holdingOf(name: string): Within {
  if (name === "parameters") return "parameters";
  if (ID_FIELDS.has(name)) return "id";
  if (DATA_FIELDS.has(name)) return "data";
  return FREE_FIELDS.has(name) ? "free" : "record";
}

function fieldNamed(name: string): Field {
  let field = knownFields.get(name);
  if (!field) {
    field = { secrecy: secrecyOfField(name), holds: holdingOf(name) };
    if (knownFields.size < 1000) knownFields.set(name, field);
  }
  return field;
}

const isSecret = ({ secrecy }: Field, content: unknown): boolean =>
  secrecy !== "never" && Boolean(content) && content !== true && (secrecy === "always" || typeof content === "string");

const COUNT = /^\d{0,7}(?:\.\d+)?(?:e-\d+|[km])?$/i;

/** Every parameter is a text, also a switch or a count such as `max_token`. Its name holds those of the groups that it was in. */
function isSecretParameter(name: string, content: unknown): boolean {
  const text = textOf(content);
  if (/^(?:true|false)$/i.test(text)) return false;
  const isCount = /[^.]token$/i.test(name) && COUNT.test(text);
  return name.split(".").some((part) => isSecret(fieldNamed(part), isCount ? 1 : content));
}

function withinField({ holds }: Field, outer: Within): Within {
  if (outer === "parameters") return "free";
  return outer === "free" || outer === "data" ? outer : holds;
}

function clean(value: unknown, replace: Replacer, within: Within): unknown {
  if (typeof value === "string") return within === "id" ? maskedId(value) : replaceCredentials(value, replace);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    let items: unknown[] | undefined;
    for (let at = 0; at < value.length; at++) {
      const cleaned = clean(value[at], replace, within);
      if (Object.is(cleaned, value[at])) continue;
      items ??= [...value];
      items[at] = cleaned;
    }
    return items ?? value;
  }
  let copy: object | undefined;
  for (const name in value) {
    const content: unknown = Reflect.get(value, name);
    const field = fieldNamed(name);
    let cleaned: unknown;
    if (within === "parameters" ? isSecretParameter(name, content) : within !== "data" && isSecret(field, content))
      cleaned = replace(textOf(content), name) === REDACTED ? REDACTED : content;
    else cleaned = clean(content, replace, withinField(field, within));
    if (Object.is(cleaned, content)) continue;
    copy ??= { ...value };
    Reflect.set(copy, name, cleaned);
  }
  return copy ?? value;
}

/** The value with its credentials masked. It is never changed itself, and is returned as it is if it holds none. */
export function withoutCredentials<Value>(value: Value, isAsked?: IsAsked): Value {
  const replace: Replacer = (secret, lead) => (lead && isAsked?.(secret) ? secret : REDACTED);
  // Only texts change, and fields of free-form metadata, so the shape stays.
  return clean(value, replace, "record") as Value;
}

/** How a person writes it, as in "my wifi password: Tulip42". A program would quote the name, or use `=`. */
const AS_PROSE = /^(?:password|passphrase|secret|token): /i;

/**
 * A password that a persona tells is a fact to remember, and diagnosis must find it in memory in whatever form.
 * So a value stays if one of these tasks expects it, and therefore shows it anyway. They are read only once a value is in question.
 */
export function askedBy(tasks: () => Iterable<Task>): IsAsked {
  let expected: string | undefined;
  const keepProse: Replacer = (secret, lead) => (AS_PROSE.test(lead) ? secret : REDACTED);
  return (secret) => {
    expected ??= Array.from(tasks(), ({ gold, facts = [], protected: guarded, required }) => {
      const texts = [gold, guarded, required, facts.map(({ text, replaces }) => [text, replaces])];
      return textOf(clean(texts, keepProse, "free"));
    }).join("\n");
    return expected.includes(secret);
  };
}

/** A task and its result, masked alike wherever they go: into the pack, to diagnosis and to a judge. */
export function maskedPair(task: Task, result: Result): { task: Task; result: Result; isAsked: IsAsked } {
  const isAsked = askedBy(() => [task]);
  const masked = withoutCredentials(result, isAsked);
  return { task: task === result ? masked : withoutCredentials(task, isAsked), result: masked, isAsked };
}
