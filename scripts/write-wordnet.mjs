// node scripts/write-wordnet.mjs
// Cuts WordNet down to the two tables in lib/core/language/wordnet. WordNet itself is 34 MB, and has to be read from disk.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { encode } from "gpt-tokenizer";
import { readIrregularForms, readMeanings, readSenses } from "./read-wordnet.mjs";
import { root } from "./run.mjs";

/** A word's rarer meanings would relate it to almost anything: "dog" to "sausage". */
const LEAST_SHARE = 0.07;
/** Nearer than this to WordNet's root, a noun is as empty as "entity" or "activity". */
const LEAST_DEPTH = 6;
const MOST_STEPS_UP = 4;

const language = join(root, "lib/core/language");
const { code } = transformSync(readFileSync(join(language, "porter.ts"), "utf8"), { loader: "ts" });
/** @type {{ stem: (word: string) => string }} */
const { stem } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
const meanings = readMeanings();
const senses = readSenses();

/** @param {string} word */
const usesOf = (word) => (senses.get(word) ?? []).reduce((sum, { uses }) => sum + uses, 0);
/** @param {string} id @param {string[]} symbols */
const linked = (id, ...symbols) =>
  (meanings.get(id)?.pointers ?? []).filter(({ symbol }) => symbols.includes(symbol)).map(({ target }) => target);
/** @param {string} id @returns {number} */
const depthOf = (id) =>
  1 +
  (linked(id, "@", "@i")
    .map(depthOf)
    .sort((a, b) => a - b)[0] ?? 0);

/** A word is in everyday use if the tagged texts have it, or a model's tokenizer keeps it whole. @param {string} word */
function isEveryday(word) {
  if (!/^[a-z]{2,}$/.test(word)) return false;
  const forms = [word, `${word}s`, word.toUpperCase(), word.replace(/^./, (first) => first.toUpperCase())];
  return usesOf(word) > 0 || forms.some((form) => encode(` ${form}`).length === 1);
}

/** The ids of each everyday word's usual meanings. */
const usual = new Map(
  [...senses].flatMap(([word, own]) => {
    if (!isEveryday(word)) return [];
    const weights = own.map(({ rank, uses }) => Math.sqrt(uses) + 0.4 / rank);
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    return [[word, own.filter((_, at) => (weights[at] ?? 0) >= LEAST_SHARE * total).map(({ id }) => id)]];
  }),
);

/** The words that usually mean this. @param {string} id */
const wordsFor = (id) => (meanings.get(id)?.words ?? []).filter((word) => usual.get(word)?.includes(id));

/** "United States" for "USA". @param {string} id */
const longNamesFor = (id) =>
  linked(id, "#p").length && linked(id, "@i").length
    ? (meanings.get(id)?.words ?? []).filter((word) => /^[a-z]+(_[a-z]+)+$/.test(word))
    : [];

/** Words that are linked to this very word, and not to all its synonyms. @param {string} word @param {string} id @param {string[]} symbols */
function wordsLinked(word, id, ...symbols) {
  const { words = [], pointers = [] } = meanings.get(id) ?? {};
  return pointers
    .filter(({ symbol, from }) => symbols.includes(symbol) && words[from - 1] === word)
    .flatMap(({ target, to }) => meanings.get(target)?.words[to - 1] ?? [])
    .filter((other) => usual.has(other));
}

/** @param {string} id @param {number} steps @returns {string[]} */
function broaderThan(id, steps) {
  const parents = linked(id, "@", "@i").filter((parent) => !id.startsWith("n") || depthOf(parent) >= LEAST_DEPTH);
  return steps ? parents.flatMap((parent) => [...wordsFor(parent), ...broaderThan(parent, steps - 1)]) : [];
}

/** The numbers of WordNet's files of nouns for animals, artefacts, the body, food, places, objects, people, plants and substances. */
const THINGS = [5, 6, 8, 13, 15, 17, 18, 20, 27];

/** By a word's commonest meaning. @param {string} word */
function isThing(word) {
  const [{ id = "" } = {}] = (senses.get(word) ?? []).toSorted((a, b) => b.uses - a.uses || a.rank - b.rank);
  return THINGS.includes(meanings.get(id)?.topic ?? 0);
}

/** @type {Map<string, { uses: number, thing: boolean, lists: Set<string>[] }>} */
const entries = new Map();
for (const [word, ids] of [...usual].sort(([a], [b]) => a.length - b.length)) {
  const key = stem(word);
  // "Contestant" has the stem of "contest", which is no kind of person. The shortest word speaks for its stem.
  const isShortest = !entries.has(key);
  const entry = entries.get(key) ?? {
    uses: 0,
    thing: isThing(word),
    lists: [new Set(), new Set(), new Set(), new Set()],
  };
  entries.set(key, entry);
  entry.uses += usesOf(word);
  for (const id of ids) {
    const lists = [
      [...wordsFor(id), ...longNamesFor(id), ...wordsLinked(word, id, "+", "\\")],
      linked(id, "&", "^", "$").flatMap(wordsFor),
      isShortest ? broaderThan(id, id.startsWith("n") ? MOST_STEPS_UP : 1) : [],
      wordsLinked(word, id, "!"),
    ];
    for (const [at, list] of lists.entries())
      for (const other of list) entry.lists[at]?.add(other.split("_").map(stem).join("_"));
  }
}

const lines = [...entries].map(([key, { uses, thing, lists }]) => {
  // Synonyms and near words hold both ways, so each pair is kept once, under the key that sorts first.
  const kept = lists.map((list, at) =>
    [...list].filter((other) => other !== key && (at > 1 || other > key || !entries.get(other)?.lists[at]?.has(key))),
  );
  const commonness = Math.min(9, Math.round(Math.log2(1 + uses)));
  return `${key} ${commonness}${thing ? "t" : ""}|${kept.map((list) => list.join(" ")).join("|")}`.replace(/\|+$/, "");
});

/** "Found" is mostly a form of "find", but "ground" is seldom one of "grind", or "lives" one of "life". */
const forms = readIrregularForms().filter(([form, lemma]) => {
  const isIrregular = /^[a-z]{3,}$/.test(form) && usual.has(lemma) && stem(form) !== stem(lemma);
  return isIrregular && usesOf(form.replace(/s$/, "")) < usesOf(lemma) / 2 + 1;
});

/** @param {string} name @param {unknown} table */
const write = (name, table) => writeFileSync(join(language, "wordnet", name), `${JSON.stringify(table, null, 2)}\n`);
/** @type {Record<string, string>} */
const pages = {};
for (const line of lines.sort()) {
  const letters = line.slice(0, Math.min(3, line.indexOf(" ")));
  pages[letters] = `${pages[letters] ?? "\n"}${line}\n`;
}
write("relations.json", pages);
write("forms.json", Object.fromEntries(forms));
