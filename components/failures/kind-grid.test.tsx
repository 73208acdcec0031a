import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Benchmark } from "@/lib/core/benchmarks";
import { QUIZ } from "@/lib/testing/quiz";
import { KindGrid } from "./kind-grid";
import { kindsIn, MISSES } from "./kinds";

const benchmark = Benchmark.parse({ ...QUIZ, abilities: ["where", "when"].map((id) => ({ id, name: id })) });

const counts = (ability: string, statuses: object) => ({
  ability,
  total: 10,
  statuses,
  causes: {},
  misses: { wrong: 2 },
});

function rowsFor(...abilities) {
  const grid = { benchmark, tracks: [{ track: "main", abilities }], columns: kindsIn(MISSES, { wrong: 4 }) };
  const html = renderToStaticMarkup(<KindGrid {...grid} by="miss" hrefOf={() => "/"} />);
  const rows = html.split("<tr>").slice(2);
  return rows.map((row) => row.replace(/(<[^>]*>|\s)+/g, " ").trim());
}

test("abilities come in the definition's order, with only their graded tasks counted", () => {
  const rows = rowsFor(counts("when", { failed: 2, ungraded: 1, missing: 2 }), counts("where", { failed: 2 }));
  expect(rows).toEqual(["where 10 2 2", "when 7 2 2"]);
});

test("a lone ability gets no grid", () => {
  expect(rowsFor(counts("where", { failed: 2 }))).toEqual([]);
});
