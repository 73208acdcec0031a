import { renderToStaticMarkup } from "react-dom/server";
import { expect, test, vi } from "vitest";
import { rowsOf } from "@/lib/core/boards";
import { VISITOR } from "@/lib/site/auth/access";
import { findBoard } from "@/lib/site/queries/board";
import { submitFiles } from "@/lib/testing/community";
import { quizRun } from "@/lib/testing/quiz";
import { eachWithStore } from "@/lib/testing/store";
import BoardPage from "./[benchmark]/[track]/page";
import BenchmarkPage from "./[benchmark]/page";

// There is no router and no request outside a server.
vi.mock("next/navigation", () => ({ useRouter: () => ({}), usePathname: () => "/" }));
vi.mock("next/headers", () => ({ headers: async () => new Headers() }));

eachWithStore();

const ADDRESS = { benchmark: "quiz", track: "main" };

test("a page that is asked for again looks only at the rows that it shows", async () => {
  const files = Array.from({ length: 45 }, (_, n) => {
    const { "manifest.json": manifest, "results.jsonl": results } = quizRun(`System ${n}`, n % 10);
    return { [`${n}/manifest.json`]: { ...manifest, parameters: { seed: n % 3 } }, [`${n}/results.jsonl`]: results };
  });
  await submitFiles(Object.assign({}, ...files));
  const looked = new Set();
  for (const row of rowsOf(await findBoard(VISITOR, ADDRESS, {}))) {
    for (const [field, value] of Object.entries(row))
      Object.defineProperty(row, field, { get: () => looked.add(row) && value });
  }

  for (const [Page, view] of [
    [BoardPage, {}],
    [BoardPage, { sort: "system", order: "desc" }],
    [BenchmarkPage, {}],
  ] as const) {
    const rowsLookedAt = async () => {
      looked.clear();
      renderToStaticMarkup(await Page({ params: Promise.resolve(ADDRESS), searchParams: Promise.resolve(view) }));
      return looked.size;
    };
    expect([await rowsLookedAt(), await rowsLookedAt()]).toEqual([45, 40]);
  }
});
