/** The words of a field's name or a file's path: `metadata.sessionId` has metadata, session and id. */
export const wordsOfName = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .match(/\p{L}+|\d+/gu) ?? [];

const REMEMBERED_NAMES = 10_000;

/** A test for names that have one of these words. Every record repeats its names, so the outcomes are remembered. */
function having(words: string): (name: string) => boolean {
  const pattern = new RegExp(`^(?:${words})$`);
  const known = new Map<string, boolean>();
  return (name) => {
    const outcome = known.get(name) ?? wordsOfName(name).some((word) => pattern.test(word));
    if (known.size < REMEMBERED_NAMES) known.set(name, outcome);
    return outcome;
  };
}

/** What names say of a role. Values are looked at too, so a store that uses other names can still be read. */
export const NAMED = {
  store: having(
    "mem|memor(y|ies)|stores?|facts?|blocks?|box(es)?|events?|profiles?|observations?|episodic|semantic|knowledge|graph|triples?|memcells?",
  ),
  /** Files that harnesses write about a run, which often have "memory" in their names too. */
  report: having(
    "logs?|reports?|readme|results?|eval(uation)?s?|errors?|config|prompts?|metrics?|stats|scores?|licen[cs]e|usage|analysis",
  ),
  retrievalLog: having("retriev(ed|als?)|search(es)?"),
  text: having("memory|text|content|fact|summary|details?|description|statement|note|observation|value|data|document"),
  /** Prose that comes with an entry and is not what was remembered. */
  aside: having("raw|source|original|old|prev(ious)?|prompt|reason(ing)?|keywords?|kw|tags?|evidence|quote|lemmatized"),
  entryList: having("memor(y|ies)|facts|entries|notes|observations"),
  asideList: having("messages|dialog(ue)?|keywords?|tags?|embeddings?|vectors?|categories"),
  id: having("id|uuid|uid|key"),
  owner: having("user|owner|conv|conversation|sample|persona|speaker|character|namespace|group|store|agent|question"),
  session: having("s?session|sess|step"),
  turn: having("turns?|dia|sources?|messages?|evidence"),
  op: having("event|op|operation|action"),
  removed: having("deleted|removed|forgotten"),
  /** A time at which an entry stopped being true, which is not when it was stored. */
  end: having("invalid|expired?|expires|expiration|deleted|until|accessed"),
  retrieved: having("retrieved|retrieval|topk|top|hits?|ranked|recalled|context|selected|memor(y|ies)"),
  /** Lists of ids that say what should have been retrieved. */
  expected: having("targets?|gold|golden|evidence|expected|relevant|truth|oracle|answer"),
};

/** The last part of a dotted path. */
export const leafOf = (path: string): string => path.slice(path.lastIndexOf(".") + 1);
