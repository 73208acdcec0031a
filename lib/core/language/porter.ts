/** Porter's stemmer with the departures of NLTK's default mode, which LoCoMo's official F1 uses. */

const IRREGULAR = new Map(
  Object.entries({
    sky: ["sky", "skies"],
    die: ["dying"],
    lie: ["lying"],
    tie: ["tying"],
    news: ["news"],
    inning: ["inning", "innings"],
    outing: ["outing", "outings"],
    canning: ["canning", "cannings"],
    howe: ["howe"],
    proceed: ["proceed"],
    exceed: ["exceed"],
    succeed: ["succeed"],
  }).flatMap(([root, forms]) => forms.map((form) => [form, root] as const)),
);

/** A word as consonants and vowels: "toy" is "cvc". A y is a vowel only after a consonant. */
function shapeOf(word: string): string {
  let shape = "";
  let afterConsonant = false;
  for (const letter of word) {
    afterConsonant = !("aeiou".includes(letter) || (letter === "y" && afterConsonant));
    shape += afterConsonant ? "c" : "v";
  }
  return shape;
}

const measure = (word: string): number => shapeOf(word).split("vc").length - 1;

function endsShort(word: string): boolean {
  const shape = shapeOf(word);
  return shape === "vc" || (shape.endsWith("cvc") && !/[wxy]$/.test(word));
}

/** Only the longest suffix that fits is tried, and it is replaced if what stands before it measures over `least`. */
function suffixRules(least: number, rules: string): (word: string) => string {
  const pairs = rules.split(/\s+/).map((rule) => rule.split(">"));
  const replacements = new Map(pairs.map(([suffix, replacement]) => [suffix, replacement]));
  const suffixes = new RegExp(`(?:${[...replacements.keys()].join("|")})$`);
  return (word) => {
    const at = word.search(suffixes);
    if (at < 0) return word;
    const root = word.slice(0, at);
    return measure(root) > least ? root + (replacements.get(word.slice(at)) ?? "") : word;
  };
}

function plural(word: string): string {
  if (/^.ies$/u.test(word)) return word.slice(0, -1);
  return /(sses|ies)$/.test(word) ? word.slice(0, -2) : word.replace(/(?<!s)s$/, "");
}

function participle(word: string): string {
  if (word.endsWith("ied")) return word.slice(0, /^.ied$/u.test(word) ? -1 : -2);
  if (word.endsWith("eed")) return measure(word.slice(0, -3)) > 0 ? word.slice(0, -1) : word;
  const root = word.replace(/(ed|ing)$/, "");
  if (root === word || !shapeOf(root).includes("v")) return word;
  if (/(at|bl|iz)$/.test(root)) return `${root}e`;
  if (root.at(-1) === root.at(-2) && shapeOf(root).endsWith("c")) return /[lsz]$/.test(root) ? root : root.slice(0, -1);
  return measure(root) === 1 && endsShort(root) ? `${root}e` : root;
}

function finalY(word: string): string {
  return word.endsWith("y") && /.c$/.test(shapeOf(word.slice(0, -1))) ? `${word.slice(0, -1)}i` : word;
}

const doubleSuffixRules = suffixRules(
  0,
  `ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble entli>ent eli>e ousli>ous ization>ize ation>ate ator>ate
   alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble fulli>ful`,
);

function doubleSuffix(word: string): string {
  if (word.endsWith("alli") && measure(word.slice(0, -4)) > 0) return doubleSuffix(word.slice(0, -2));
  if (word.endsWith("logi") && measure(word.slice(0, -3)) > 0) return word.slice(0, -1);
  return doubleSuffixRules(word);
}

const derivation = suffixRules(0, "icate>ic ative alize>al iciti>ic ical>ic ful ness");
const lastSuffixRules = suffixRules(1, "al ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize");

function lastSuffix(word: string): string {
  return /[st]ion$/.test(word) && measure(word.slice(0, -3)) > 1 ? word.slice(0, -3) : lastSuffixRules(word);
}

function finalE(word: string): string {
  if (!word.endsWith("e")) return word;
  const root = word.slice(0, -1);
  return measure(root) > (endsShort(root) ? 1 : 0) ? root : word;
}

const finalL = (word: string): string =>
  word.endsWith("ll") && measure(word.slice(0, -1)) > 1 ? word.slice(0, -1) : word;

const STEPS = [plural, participle, finalY, doubleSuffix, derivation, lastSuffix, finalE, finalL];
const STEMS_KEPT = 50_000;
const stems = new Map<string, string>();

/** `word` must be in lower case. */
export function stem(word: string): string {
  if (word.length <= 2) return word;
  const known = stems.get(word);
  if (known !== undefined) return known;
  if (stems.size === STEMS_KEPT) stems.clear();
  const found = IRREGULAR.get(word) ?? STEPS.reduce((shorter, step) => step(shorter), word);
  stems.set(word, found);
  return found;
}
