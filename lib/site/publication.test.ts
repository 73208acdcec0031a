import { expect, test } from "vitest";
import { catalog } from "@/lib/site/store/catalog";
import { submitFiles } from "@/lib/testing/community";
import { quizRun } from "@/lib/testing/quiz";
import { eachWithStore, runRow } from "@/lib/testing/store";
import { isOnBoards, isPublic, PUBLIC_RUNS, visibilityOf } from "./publication";

eachWithStore();

test("a run's marks mean the same to the catalog, the boards and its owner", async () => {
  const id = await submitFiles(quizRun("A", 5));
  const { publishedAt, currentId } = await runRow(id);
  const published = { publishedAt, currentId, withdrawnAt: null, takenDownAt: null, supersededById: null };
  for (const [marks, visibility, isOpen, isListed] of [
    [{}, "published", true, true],
    [{ publishedAt: null }, "private", false, false],
    [{ withdrawnAt: new Date() }, "withdrawn", false, false],
    [{ takenDownAt: new Date() }, "hidden", false, false],
    [{ supersededById: "other" }, "superseded", true, false],
    [{ currentId: null, status: "queued" }, "published", false, false],
    [{ currentId: null, status: "failed" }, "private", false, false],
  ] as const) {
    const run = await catalog().run.update({ where: { id }, data: { ...published, ...marks } });
    const isFound = (await catalog().run.count({ where: PUBLIC_RUNS })) > 0;
    expect([visibilityOf(run), isPublic(run), isFound, isOnBoards(run)]).toEqual([
      visibility,
      isOpen,
      isOpen,
      isListed,
    ]);
  }
});
