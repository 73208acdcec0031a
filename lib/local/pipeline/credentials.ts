const REDACTED = "[redacted]";

const SECRET_NAME =
  "(?:api[_-]?key|secret(?:[_-]?access)?[_-]?key|private[_-]key|client[_-]?secret|(?:access|auth|api|refresh|session|hf|github)[_-]?token|authorization)";
/** `llm_args` goes whole: harnesses pass it to the provider, with keys and headers under any name. */
const SECRET_FIELD = new RegExp(`${SECRET_NAME}s?$|^(?:\\w+_)?llm_args(?:_\\w+)?$|^(?:password|(?:set-)?cookie)$`, "i");

const hasDigit = "(?=[\\w.~+/=-]{0,200}\\d)";
const KEY_SHAPES = new RegExp(
  [
    `\\b(?:sk|xai|m0|pplx|tvly)-${hasDigit}[\\w-]{20,}`,
    `\\b(?:gh[pousr]|github_pat|gsk|hf|r8|[sr]k_live|lsv2_pt)_[A-Za-z0-9][A-Za-z0-9]{15}\\w{4,}`,
    "\\b(?:xox[abprs]|glpat)-[\\w-]{15,}",
    "\\bAIza[\\w-]{30,}",
    "\\bA[KS]IA[A-Z0-9]{16}\\b",
    "\\beyJ[\\w-]{8,2000}\\.eyJ[\\w-]{8,}\\.[\\w-]+",
    "-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\\w\\s+/=\\\\]+(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?",
  ].join("|"),
  "g",
);
/** Each keeps what names the secret. A value must be quoted or have a digit, so that prose and code stay as they are. */
const NAMED_SECRETS = new RegExp(
  [
    `(authorization\\\\?["']?\\s?[:=]\\s?\\\\?["']?(?:bearer|basic|token) )[\\w.~+/=-]{6,}`,
    `(bearer )${hasDigit}[\\w.~+/=-]{12,}`,
    `(${SECRET_NAME}\\\\?["']?\\s?[:=]\\s?(?:\\\\?["']|${hasDigit}))[\\w.~+/=-]{8,}`,
    "(://[^\\s/:@]{1,100}:)[^\\s/@]{1,200}(?=@)",
  ].join("|"),
  "gi",
);
/** Every pattern above has one of these. Each starts with a text that is found many times quicker than a pattern. */
const HINTS: [string, RegExp][] = [
  ["_", /_[A-Za-z0-9]{16}/g],
  ["-", /-[\w-]{15}|-BEGIN /g],
  [":", /:(?:\/\/|(?<=(?:key|token|secret|tion)\\?["']?\s?:))/gi],
  ["=", /=(?<=(?:key|token|secret|tion)\\?["']?\s?=)/gi],
  ["A", /AIza|A[KS]IA/g],
  ["B", /Bearer |BEARER /g],
  ["J", /J(?<=\.eyJ)/g],
  ["bearer ", /bearer /g],
];

function hasHint(text: string): boolean {
  for (const [start, hint] of HINTS) {
    const at = text.indexOf(start);
    if (at < 0) continue;
    hint.lastIndex = at;
    if (hint.test(text)) return true;
  }
  return false;
}

function cleanText(text: string): string {
  if (text.length < 12 || !hasHint(text)) return text;
  return text
    .replace(KEY_SHAPES, REDACTED)
    .replace(NAMED_SECRETS, (_all, a, b, c, d) => `${a ?? b ?? c ?? d}${REDACTED}`);
}

const fields = new Map<string, boolean>();

function isSecretField(name: string): boolean {
  let isSecret = fields.get(name);
  if (isSecret === undefined) {
    isSecret = SECRET_FIELD.test(name);
    if (fields.size < 1000) fields.set(name, isSecret);
  }
  return isSecret;
}

function clean(value: unknown): unknown {
  if (typeof value === "string") return cleanText(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    let items: unknown[] | undefined;
    for (let at = 0; at < value.length; at++) {
      const cleaned = clean(value[at]);
      if (Object.is(cleaned, value[at])) continue;
      items ??= [...value];
      items[at] = cleaned;
    }
    return items ?? value;
  }
  let copy: object | undefined;
  for (const name in value) {
    const content: unknown = Reflect.get(value, name);
    const cleaned = content && content !== true && isSecretField(name) ? REDACTED : clean(content);
    if (Object.is(cleaned, content)) continue;
    copy ??= { ...value };
    Reflect.set(copy, name, cleaned);
  }
  return copy ?? value;
}

/** The value with its credentials masked. It is never changed itself, and is returned as it is if it holds none. */
export function withoutCredentials<Value>(value: Value): Value {
  // Only texts change, and fields of free-form metadata, so the shape stays.
  return clean(value) as Value;
}
