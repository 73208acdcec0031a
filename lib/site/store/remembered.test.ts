import { expect, test, vi } from "vitest";
import { folderWith } from "@/lib/testing/files";
import { eachWithStore, OWNER, uploadQuiz } from "@/lib/testing/store";
import { catalog } from "./catalog";
import { copyCatalogTo, replaceCatalogWith, withCopy } from "./catalog-copy";
import { reportProgress, takeJob } from "./queue";
import { remembered } from "./remembered";
import { catalogRevision } from "./revision";
import { markAlive } from "./workers";

eachWithStore();

const rename = (name: string) => catalog().user.update({ where: { id: OWNER.id }, data: { name } });
const nameOf = async (id: string) => (await catalog().user.findUnique({ where: { id } }))?.name;

test("an answer is read once for each argument, until the catalog changes", async () => {
  const read = vi.fn(nameOf);
  const ask = remembered(read);
  expect(await Promise.all([ask(OWNER.id), ask(OWNER.id), ask("nobody")])).toEqual(["Owner", "Owner", undefined]);
  expect(read).toHaveBeenCalledTimes(2);
  await rename("Zoë");
  expect(await ask(OWNER.id)).toBe("Zoë");
});

test("a failure is not kept", async () => {
  const ask = remembered(vi.fn(nameOf).mockRejectedValueOnce(new Error("away")));
  await expect(ask(OWNER.id)).rejects.toThrow("away");
  expect(await ask(OWNER.id)).toBe("Owner");
});

test("an answer that was being read during a change is not given after it", async () => {
  const ask = remembered(
    vi.fn(nameOf).mockImplementationOnce(async (id) => {
      const before = await nameOf(id);
      await rename("Zoë");
      return before;
    }),
  );
  expect([await ask(OWNER.id), await ask(OWNER.id)]).toEqual(["Owner", "Zoë"]);
});

test("a restore outdates every answer", async () => {
  const [ask, copy] = [remembered(nameOf), `${folderWith()}/copy.db`];
  await copyCatalogTo(copy);
  await rename("Zoë");
  expect(await ask(OWNER.id)).toBe("Zoë");
  await replaceCatalogWith(copy);
  expect(await ask(OWNER.id)).toBe("Owner");
});

test("heartbeats, progress and new sessions are no change, but the end of a session is", async () => {
  await uploadQuiz("A", 5);
  const job = await takeJob();
  const before = await catalogRevision();
  await markAlive("worker");
  await reportProgress(job, 1000);
  await catalog().session.create({ data: { id: "s", token: "t", userId: OWNER.id, expiresAt: new Date() } });
  expect(await catalogRevision()).toBe(before);
  await catalog().session.deleteMany();
  expect(await catalogRevision()).not.toBe(before);
});

test("every table changes the revision, except those that nothing remembered depends on", async () => {
  const copy = `${folderWith()}/copy.db`;
  await copyCatalogTo(copy);
  const unwatched = await withCopy(copy, (db) =>
    db
      .prepare("SELECT tbl_name FROM sqlite_schema GROUP BY 1 HAVING sum(name LIKE '%_revises') = 0 ORDER BY 1")
      .all()
      .map((row) => row.tbl_name),
  );
  const writtenWithTheirScoring = ["MetricSummary", "TrackSummary"];
  const ofAccounts = ["Account", "Apikey", "Invitation", "Secret", "Verification"];
  const ofWork = ["IndexJob", "JudgeJob", "JudgeReply", "LooseBlob", "Worker"];
  const ofTheCatalog = ["_board_revision", "_migrations", "_revision"];
  expect(unwatched).toEqual([...writtenWithTheirScoring, ...ofAccounts, ...ofWork, ...ofTheCatalog].sort());
});
