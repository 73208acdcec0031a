import { expect, test } from "vitest";
import { comparisonMarkdown } from "@/lib/cli/comparison-text";
import { folderWith } from "@/lib/testing/files";
import { compareUploads } from ".";
import { withLocalSides } from "./local";

const FACT = "Ines lives in Tartu";
/** By letter: passed, misread, or not in the context. */
const LINES = { p: ["Tartu", [FACT]], m: ["Riga", [FACT]], n: ["Riga", []] };

function bundle(ends, { system = "Notes", episode, parameters } = {}) {
  const results = [...ends].map((end, n) => {
    const [answer, retrieved] = LINES[end];
    return { task: `t${n}`, episode, gold: "Tartu", facts: [{ text: FACT }], answer, retrieved };
  });
  return { "manifest.json": { format: "memboard/1", system, parameters }, "results.jsonl": results };
}

const compared = (reference, run) =>
  withLocalSides({ path: folderWith(reference) }, (references) =>
    withLocalSides({ path: folderWith(run) }, (runs) => compareUploads(references, runs)),
  );

test("an improvement is positive, and each task's move is counted", async () => {
  const found = await compared(
    bundle("nnnnmpp", { parameters: { budget: 1, seed: 3 } }),
    bundle("pppmmpn", { parameters: { budget: 2, seed: 3 } }),
  );
  expect(found.tracks[0]).toMatchObject({
    reference: 2 / 7,
    value: 4 / 7,
    difference: { value: 2 / 7, n: 7 },
    reading: "unclear",
  });
  expect(found.moves).toEqual([
    { from: "not-in-context", to: "passed", tasks: 3 },
    { from: "passed", to: "passed", tasks: 1 },
    { from: "passed", to: "not-in-context", tasks: 1 },
    { from: "misread", to: "misread", tasks: 1 },
    { from: "not-in-context", to: "misread", tasks: 1 },
  ]);
  expect([found.parameters, found.regressions]).toEqual([[{ name: "budget", reference: "1", value: "2" }], []]);
});

test.each([
  ["one task of ten", "pppppppppp", "pppppppppm", {}, []],
  ["most tasks", "pppppppppp", "ppmmmmmmmm", {}, [/got worse, from 1.0000 to 0.2000/]],
  ["most tasks of one conversation", "pppppppppp", "ppmmmmmmmm", { episode: "e" }, [/got worse/]],
  ["one task of one conversation", "pppppppppp", "pppppppppm", { episode: "e" }, []],
  ["the only task", "p", "m", {}, [/got worse/]],
  ["no score, but tasks", "pppppmmmmm", "ppppp", {}, [/lacks 5 tasks of the reference's 10/]],
])("losing %s", async (_, before, after, options, regressions) => {
  const found = await compared(bundle(before, options), bundle(after, options));
  expect(found.regressions).toEqual(regressions.map((pattern) => expect.stringMatching(pattern)));
});

test("every run of an upload is held to its counterpart, and a run that is gone is a regression", async () => {
  const upload = (runs) =>
    Object.fromEntries(
      Object.entries(runs).flatMap(([system, ends]) =>
        Object.entries(bundle(ends, { system })).map(([name, content]) => [`${system}/${name}`, content]),
      ),
    );
  const all = "pppppppppp";
  const found = await compared(upload({ a: all, b: all, c: all }), upload({ a: all, c: "mmmmmmmmmm" }));
  expect(found.tracks[0].reading).toBe("identical");
  expect(found.regressions).toEqual([
    "c, main: score got worse, from 1.0000 to 0.0000.",
    "The new upload has no run in place of b.",
  ]);
});

test("two seeds have no winner, and a name stays text in Markdown", async () => {
  const seeded = (ends, seed) => bundle(ends, { system: "a|b [x](y) @all", parameters: { seed, max_tokens: 9 } });
  const markdown = comparisonMarkdown(await compared(seeded("mmmmmmmmmm", 1), seeded("pppppppppp", 2)));
  expect(markdown).toContain("| Noise between seeds |");
  expect(markdown).toContain("a\\|b \\[x\\](y) @\u200ball");
});
