/** Gives the text that stands in a credential's place. `lead` is what named it, and is empty for a key known by its shape. */
export type Replacer = (secret: string, lead: string) => string;

const PROVIDER =
  "openai|anthropic|claude|azure|gemini|google|groq|mistral|cohere|together|openrouter|deepseek|dashscope|voyage|mem0|zep|letta|pinecone|qdrant|weaviate|tavily|wandb|hf";
const KEY_NAME = `(?:api|secret|access|private|auth|master|license|subscription|signing|encryption|llm|${PROVIDER})[_-]?key`;
const PASSWORD_NAME = "(?:pass(?:word|wd|phrase)|_pwd|(?:db|sql|pg|redis|neo4j|smtp|admin|root)_?pass)";
/** A tokenizer's special tokens are no secret. */
const TOKEN_NAME = "(?<!(?:eos|bos|pad|unk|sep|cls|mask|stop)_)token";
const SECRET_NAME = `(?:${KEY_NAME}|${PASSWORD_NAME}|${TOKEN_NAME}|secret|authorization)`;

/** `llm_args` goes whole: harnesses pass it to the provider, with keys and headers under any name. */
const ALWAYS_SECRET = new RegExp(
  `(?:${KEY_NAME}|${PASSWORD_NAME}|client[_-]?secret|(?:access|auth|api|refresh|session|hf|github)[_-]?token|authorization)s?$|^(?:\\w+_)?llm_args(?:_\\w+)?$|^(?:set-)?cookie$`,
  "i",
);
const SECRET_IF_TEXT = new RegExp(`(?:${TOKEN_NAME}|secrets?|credentials?)$`, "i");

/** Whether a field of this name holds a credential: always, or only where it holds text, as `token` may be a count. */
export function secrecyOfField(name: string): "always" | "if-text" | "never" {
  if (ALWAYS_SECRET.test(name)) return "always";
  return SECRET_IF_TEXT.test(name) ? "if-text" : "never";
}

const KEY_SHAPES = new RegExp(
  [
    "\\b(?:sk|xai|m0|pplx|tvly|nvapi|xox[abprs]|glpat)-[\\w-]{20,}",
    "\\b(?:mb|gh[pousr]|github_pat|gsk|hf|r8|[sr]k_live|lsv2_(?:pt|sk)|npm|jina|pcsk)_[A-Za-z0-9]{16}\\w{4,}",
    "\\bAIza[\\w-]{30,}",
    "\\bA[KS]IA[A-Z0-9]{16}\\b",
    "\\beyJ[\\w-]{8,2000}\\.eyJ[\\w-]{8,}\\.[\\w-]+",
    "-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\\w\\s+/=\\\\]+(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?",
  ].join("|"),
  "g",
);

const WORD_OR_NUMBER = /^(?:(?:[A-Za-z][a-z]{0,19}|[A-Z]{1,4})(?:[A-Z][a-z]{1,9}){0,3}\d{0,4}[a-z]?|\d{0,8}[a-z]?)$/;

/** `m0-longmemeval-conversation-0001` starts as a key does, but a key is not made of words and numbers. */
const readsAsName = (text: string): boolean => text.split(/[_-]/).every((part) => WORD_OR_NUMBER.test(part));

const QUOTE = `\\\\?["']`;
const IS = `(?:${QUOTE})?\\s?[:=]\\s?`;
const HAS_DIGIT = "(?=[\\w.~+/=-]{0,200}\\d)";
const KEY_CHARS = "[\\w.~+/=-]";
/** A value up to the next space or quote. One that starts with `$`, `<` or the like only stands for a secret. */
const BARE = `(?![$<{[(%*-])[^\\s"'\\\\\`&;,)]`;

/** Each rule has one group: the lead, which names the secret and is kept. The rest of the match is the secret. */
const rules = (flags: string, ...patterns: string[]): RegExp => new RegExp(patterns.join("|"), flags);

const IN_ADDRESSES = rules(
  "gi",
  "(://[^\\s/:@]{0,100}:)(?![$<{])[^\\s/@]{1,200}(?=@)",
  `([?&](?:[\\w-]{0,30}${SECRET_NAME}|key|sig|signature)=)[\\w.~+/=%-]{8,}`,
);
/** Outside a command line, a value must be quoted or have a digit, so that prose and code stay as they are. */
const NAMED = rules(
  "gi",
  `(authorization${IS}(?:${QUOTE})?(?:bearer|basic|token) )${KEY_CHARS}{6,}`,
  `(bearer )${HAS_DIGIT}${KEY_CHARS}{12,}`,
  `(${PASSWORD_NAME}${IS}${QUOTE})(?![\\s$<{[,)])[^"'\\\\\\n]{1,200}(?=${QUOTE})`,
  `(${PASSWORD_NAME}${IS})(?=[^\\s("']{0,200}\\d)${BARE}[^\\s"'\\\\&;,)]{3,200}(?<!\\.)`,
  `(${SECRET_NAME}${IS}(?:${QUOTE}|${HAS_DIGIT}))${KEY_CHARS}{8,}`,
  `(--(?:[a-z\\d]{1,20}[_-]){0,3}${SECRET_NAME}[ =](?:${QUOTE})?)${BARE}[^\\s"'\\\\]{5,}`,
);
const IN_ENVIRONMENT = rules(
  "g",
  `((?:PASSWORD|PASSWD|_PASS|_PWD|SECRET|TOKEN|_KEY)=(?:${QUOTE})?)${BARE}[^\\s"'\\\\&;,)]{3,}`,
);

const NAME_END = `(?:key|token|secret|tion|pass(?:word|wd|phrase)?|pwd|sig|signature)(?:${QUOTE})?\\s?`;

/** A rule is run only on a text that has one of its hints. Each starts with a text that is found many times quicker than a pattern. */
type Hint = { start: string; pattern: RegExp };

const SHAPE_HINTS: Hint[] = [
  { start: "_", pattern: /_[A-Za-z0-9]{16}/g },
  { start: "-", pattern: /-(?:[\w-]{15}|BEGIN )/g },
  { start: "A", pattern: /AIza|A[KS]IA/g },
  { start: "J", pattern: /J(?<=\.eyJ)/g },
];
const USER_HINTS: Hint[] = [{ start: "://", pattern: /:\/\/[^\s/@]{0,301}@/g }];
const ASSIGNMENT_HINTS: Hint[] = [{ start: "=", pattern: new RegExp(`=(?<=${NAME_END}=)`, "gi") }];
const NAME_HINTS: Hint[] = [
  { start: ":", pattern: new RegExp(`:(?<=${NAME_END}:)`, "gi") },
  { start: "--", pattern: /--[a-z]/gi },
  { start: "B", pattern: /Bearer |BEARER /g },
  { start: "bearer ", pattern: /bearer /g },
];

/** In a text of up to this length, one search for all the hints is quicker than one for each. */
const SHORT = 300;
const ANY_HINT = rules(
  "i",
  ...[SHAPE_HINTS, USER_HINTS, ASSIGNMENT_HINTS, NAME_HINTS].flat().map(({ pattern }) => pattern.source),
);

function hasHint(text: string, hints: readonly Hint[]): boolean {
  for (const { start, pattern } of hints) {
    const at = text.indexOf(start);
    if (at < 0) continue;
    pattern.lastIndex = at;
    if (pattern.test(text)) return true;
  }
  return false;
}

const replaceShaped = (text: string, replace: Replacer): string =>
  text.replace(KEY_SHAPES, (key) => (readsAsName(key) ? key : replace(key, "")));

function replaceNamed(text: string, rule: RegExp, replace: Replacer): string {
  return text.replace(rule, (match: string, ...groups: unknown[]) => {
    const lead = String(groups.find((group) => group !== undefined));
    return lead + replace(match.slice(lead.length), lead);
  });
}

/** Replaces each credential in a text. An id such as `password:case-17` names no secret, so only some rules apply to ids. */
export function replaceCredentials(text: string, replace: Replacer, isId = false): string {
  if (text.length < 10 || (text.length < SHORT && !ANY_HINT.test(text))) return text;
  const assigns = hasHint(text, ASSIGNMENT_HINTS);
  let rest = hasHint(text, SHAPE_HINTS) ? replaceShaped(text, replace) : text;
  if (assigns || hasHint(text, USER_HINTS)) rest = replaceNamed(rest, IN_ADDRESSES, replace);
  if (isId) return rest;
  if (assigns || hasHint(text, NAME_HINTS)) rest = replaceNamed(rest, NAMED, replace);
  return assigns ? replaceNamed(rest, IN_ENVIRONMENT, replace) : rest;
}
