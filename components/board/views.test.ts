import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test, vi } from "vitest";
import { type BoardQuery, narrowed } from "@/lib/core/boards";
import { VISITOR } from "@/lib/site/auth/access";
import { addKeyFile } from "@/lib/site/commands/add-key";
import { changeRun } from "@/lib/site/commands/change-run";
import { findBoard } from "@/lib/site/queries/board";
import { boardReply } from "@/lib/site/queries/board-reply";
import { takeSnapshot } from "@/lib/site/queries/board-snapshots";
import { owner, submitFiles } from "@/lib/testing/community";
import { folderWith } from "@/lib/testing/files";
import { eachWithStore } from "@/lib/testing/store";
import { BoardTables } from "./board-tables";
import { badge } from "./export/badge";
import { csv } from "./export/csv";
import { latex, markdown } from "./export/markup";
import { textTables } from "./export/table";

// Links ask Next's router to prefetch, and there is none outside a server.
vi.mock("next/navigation", () => ({ useRouter: () => ({}), usePathname: () => "/" }));

eachWithStore();

const ABILITIES = ["temporal", "single-hop"];
const KEY = Array.from({ length: 60 }, (_, at) => ({
  task: `t${at}`,
  track: "qa",
  episode: `talk${at % 6}`,
  ability: ABILITIES[Number(at >= 24)],
  question: `What is in box ${at}?`,
  gold: `item${at}`,
}));

/** Each is right on the tasks from `from` up to `to`, so their order differs from one ability to the other. */
const RUNS = [
  { system: "Early", from: 0, to: 30, reasoner: "model-a", judge: "judge-a", baseline: "no-memory" },
  { system: "Late", from: 18, to: 60, reasoner: "model-a", judge: "judge-a" },
  { system: "Middle", from: 12, to: 40, reasoner: "model-b", judge: "judge-b" },
  { system: "Nameless", from: 3, to: 9 },
  { system: "Partial", from: 0, to: 60, reasoner: "model-b", judge: "judge-a", answered: 30 },
  { system: "Unjudged", from: 0, to: 20, reasoner: "model-a", judge: "judge-a", judged: 10 },
  { system: "Withdrawn", from: 0, to: 50, reasoner: "model-a" },
];

function submit({ from, to, judge, answered = 60, judged = 60, ...named }: (typeof RUNS)[number]) {
  const results = KEY.slice(0, answered).map(({ task, gold }, at) => {
    const right = at >= from && at < to;
    return { task, answer: right ? gold : "a red hat", verdict: at < judged ? right : undefined };
  });
  const manifest = { format: "memboard/1", benchmark: "locomo", ...named, judge: judge && { model: judge } };
  return submitFiles({ "manifest.json": manifest, "results.jsonl": results });
}

/** Worked out from `RUNS` alone. Every answer is the gold or shares no word with it, so all three metrics agree. */
function truthOf(system: string, { metric, ability }: BoardQuery) {
  const { from = 0, to = 0, answered = 60, judged = 60 } = RUNS.find((run) => run.system === system) ?? {};
  const graded = Math.min(answered, metric === "judge" ? judged : 60);
  const tasks = KEY.flatMap((task, at) => (at < graded && task.ability === (ability ?? task.ability) ? at : []));
  const value = tasks.filter((at) => at >= from && at < to).length / tasks.length;
  return tasks.length ? { value: expect.closeTo(value, 9), n: tasks.length, partial: graded < 60 } : null;
}

const textsOf = (html: string, tag: string) =>
  Array.from(html.matchAll(new RegExp(`<${tag}[ >].*?</${tag}>`, "gs")), ([found]) => found);
const plain = (html: string) =>
  html
    .replace(/<[^>]+>/g, " ")
    .replace(/\s+/g, " ")
    .trim();

test("in every view, the page, the API and each export give the same rows, figures, ranks and scope", async () => {
  await addKeyFile("locomo", { location: `${folderWith({ "key.jsonl": KEY })}/key.jsonl`, name: "key.jsonl" }, false);
  const ids = [];
  for (const run of RUNS) ids.push(await submit(run));
  const at = await takeSnapshot("locomo", "qa");
  await changeRun(owner, ids[6], { published: false });
  const views = fc.record(
    {
      metric: fc.constantFrom("match", "f1", "judge"),
      ability: fc.constantFrom(...ABILITIES),
      reasoner: fc.constantFrom("model-a", "model-b"),
      group: fc.constant("reasoner" as const),
      sort: fc.constantFrom("system", "main", "metric.judge", "ability.temporal"),
      order: fc.constantFrom("asc" as const, "desc" as const),
      at: fc.constant(at),
    },
    { requiredKeys: [] },
  );
  await fc.assert(
    fc.asyncProperty(views, async (asked) => {
      const view = { ...asked, sort: asked.sort === "main" ? `metric.${asked.metric ?? "match"}` : asked.sort };
      const board = narrowed(await findBoard(VISITOR, { benchmark: "locomo", track: "qa" }, view), view);
      const all = boardReply(board).rows;
      for (const { system, figure } of all) expect({ figure }).toMatchObject({ figure: truthOf(system, view) });

      const sheet = parse<Record<string, string>>(csv(board), { columns: true, bom: true });
      const main = `metric.${board.metric.id}`;
      expect(
        sheet.map((line) => [line.system, line[main], line[`${main}.n`], line["rank.worst"], line.partial]),
      ).toEqual(
        all.map(({ system, figure, rank }) =>
          [system, figure?.value, figure?.n, rank?.worst, figure?.partial].map((value) => String(value ?? "")),
        ),
      );

      const rows = all.flatMap(({ figure, ...row }) => (figure ? { ...row, figure } : []));
      const page = renderToStaticMarkup(createElement(BoardTables, { board, view }));
      const shown = page.split("<h2").flatMap((cohort) => {
        // A number of tasks that all rows share stands in the heading, and not in the last column.
        const shared = cohort.match(/>(\d+) tasks<\/p>/)?.[1] ?? [];
        const lines = textsOf(cohort, "tbody").flatMap((body) => textsOf(body, "tr"));
        return lines.map((row) => textsOf(row, "td").map(plain).concat(shared));
      });
      const tables = textTables(board);
      const lines = (text: string, border: RegExp) =>
        text
          .split("\n")
          .map((line) =>
            line
              .split(border)
              .map((cell) => cell.trim())
              .filter(Boolean),
          )
          .filter((cells) => RUNS.some(({ system }) => cells[1]?.startsWith(system)));
      const exported = [lines(markdown(tables), /\|/), lines(latex(tables).replaceAll("--", "–"), /&|\\\\/)];
      expect(shown).toHaveLength(rows.length);
      for (const [place, { system, figure, rank, run }] of rows.entries()) {
        const value = (100 * figure.value).toFixed(1);
        const range = rank && [...new Set([rank.best, rank.worst])].join("–");
        const tasks = figure.partial ? new RegExp(`^${figure.n} .*of 60`) : new RegExp(`^${figure.n}$`);
        const [, pageRank, pageSystem, pageValue] = shown[place];
        expect([pageSystem.split(" ")[0], pageValue.split(" ")[0], pageRank.match(/^[\d–]*\d/)?.[0] ?? null]).toEqual([
          system,
          value,
          range,
        ]);
        expect(shown[place].at(-1)).toMatch(tasks);
        for (const cells of exported.map((table) => table[place])) {
          expect([cells[1].split(" ")[0], cells[3].split(" ")[0], cells[0].match(/^[\d–]*\d/)?.[0] ?? null]).toEqual([
            system,
            value,
            range,
          ]);
          expect(cells.at(-1)).toMatch(tasks);
        }
        const image = badge(
          board,
          board.cohorts.flatMap((cohort) => cohort.rows).find(({ contender }) => contender.run === run),
        );
        expect([image.includes(`${value}%`), image.includes("of 60"), image.includes("Temporal")]).toEqual([
          true,
          figure.partial,
          view.ability === "temporal",
        ]);
      }

      if (asked.sort === "main") {
        for (const cohort of board.cohorts) {
          const figures = cohort.rows.map(({ contender }) => rows.find(({ run }) => run === contender.run).figure);
          const sign = view.order === "asc" ? 1 : -1;
          expect(figures).toEqual(
            figures.toSorted((a, b) => Number(a.partial) - Number(b.partial) || sign * (a.value - b.value)),
          );
        }
      }
      const unjudged = shown.find((cells) => cells[2].startsWith("Unjudged"));
      if (unjudged && view.metric !== "judge" && view.ability !== "single-hop")
        expect(unjudged).toContain("100.0 10 tasks");
      for (const file of [csv(board), markdown(tables), latex(tables)])
        expect(file.includes("1 run has since been withdrawn")).toBe(view.at !== undefined);
      const links = page.match(/href="\/compare[^"]*/g) ?? [];
      // Late has a gain over Early in every view that shows it, and a gain links to the comparison.
      if (view.reasoner !== "model-b") expect(links).not.toEqual([]);
      for (const link of links)
        expect([link.includes(`at=${at}`), link.includes("ability=")]).toEqual([
          view.at !== undefined,
          view.ability !== undefined,
        ]);
    }),
    { numRuns: 60, seed: 1 },
  );
}, 60_000);
