import fc from "fast-check";
import { expect, test } from "vitest";
import { UnclearColumns } from "@/lib/core/bundle";
import { scoreLocally } from "@/lib/local/pipeline";
import { folderWith } from "@/lib/testing/files";
import { answered, F1, key } from "@/lib/testing/locomo";

/** A known file, with a context and a judge's reason that both quote the gold, as a wrong guess would like. */
const known = answered.map(({ question, category, gold, said, right }) => ({
  question,
  category,
  gold,
  prediction: said,
  is_correct: right,
  context: `Someone once said ${gold}, and more.`,
  reason: `The reference says ${gold}.`,
  seconds: 1.5,
}));
type Name = keyof (typeof known)[number];
const NAMES = Object.keys(known[0] ?? {}) as Name[];

const SYNONYMS: Record<Name, string[]> = {
  question: ["query", "Question Text"],
  category: ["Category", "kind"],
  gold: ["answer", "groundTruth", "true_value"],
  prediction: ["response", "final_answer", "hypothesis"],
  is_correct: ["label", "score", "llm_judge"],
  context: ["retrieved_context", "memories"],
  reason: ["explanation", "why"],
  seconds: ["latency"],
};

const pathOf = (name: Name) =>
  fc
    .tuple(
      fc.array(fc.constantFrom("data", "item", "out"), { maxLength: 2 }),
      fc.constantFrom(name, `zq${NAMES.indexOf(name)}`, ...SYNONYMS[name]).map((leaf) => [leaf]),
    )
    .map(([parents, leaf]) => ({ name, path: [...parents, ...leaf] }));
const layouts = fc
  .tuple(...NAMES.map(pathOf))
  .chain((fields) => fc.shuffledSubarray(fields, { minLength: fields.length }));

function put(object: Record<string, unknown>, [key = "", ...rest]: string[], value: unknown): Record<string, unknown> {
  object[key] = rest.length ? put((object[key] ?? {}) as Record<string, unknown>, rest, value) : value;
  return object;
}

const WRAPPINGS: ((rows: object[]) => Record<string, unknown>)[] = [
  (rows) => ({ "r.jsonl": rows }),
  (rows) => ({ "r.json": rows }),
  (rows) => ({ "r.json": { seed: 1, run: { outputs: rows } } }),
  (rows) => ({ "r.json": { first: rows.slice(0, 3), second: rows.slice(3) } }),
  (rows) => ({
    "r.json": [
      { part: 1, items: rows.slice(0, 2) },
      { part: 2, items: rows.slice(2) },
    ],
  }),
];

test("renamed, nested and reordered fields give the same figures or a question, and never another figure", async () => {
  const keyFile = key();
  const outcomes = { same: 0, asked: 0 };
  const rowOrders = fc.shuffledSubarray(known, { minLength: known.length });
  await fc.assert(
    fc.asyncProperty(layouts, rowOrders, fc.constantFrom(...WRAPPINGS), async (fields, order, wrap) => {
      const rows = order.map((row) => fields.reduce((object, { name, path }) => put(object, path, row[name]), {}));
      const runs = await scoreLocally({ path: folderWith(wrap(rows)), key: keyFile }).catch((error) => {
        if (error instanceof UnclearColumns) return null;
        throw error;
      });
      const { findings = [], tracks = [] } = runs?.[0]?.report ?? {};
      const isAsked = !runs || findings.some(({ code }) => code === "unclear-field");
      outcomes[isAsked ? "asked" : "same"]++;
      expect([runs?.length ?? 1, findings.filter(({ code }) => /mismatch|task$/.test(code))]).toEqual([1, []]);
      for (const [id, value] of Object.entries({ f1: F1, judge: 0.8 })) {
        const figure = tracks[0]?.metrics[id];
        if (figure || !isAsked) expect(figure, id).toMatchObject({ n: 5, value: expect.closeTo(value) });
      }
    }),
    { numRuns: 100, seed: 16 },
  );
  // A reader that always asked would pass the above.
  expect(outcomes.same).toBeGreaterThan(outcomes.asked);
}, 60_000);
