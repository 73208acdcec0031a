import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { answers, QuizSite, signal } from "./support/quiz-site";

const site = new QuizSite();
const data = site.env.MEMBOARD_DATA;
let mounted = false;

test.afterAll(async () => {
  await site.stop();
  if (mounted) execFileSync("umount", ["--lazy", data]);
  await site.remove();
});

test("on a full disk, uploads are refused in words, and those acknowledged before are scored afterwards", async ({
  page,
}) => {
  mkdirSync(data);
  mounted = spawnSync("mount", ["-t", "tmpfs", "-o", "size=40m", "tmpfs", data]).status === 0;
  test.skip(!mounted, "Needs the right to mount a small tmpfs.");
  await (await site.addQuiz()).start();
  await site.join(page, "admin@example.org");
  const ready = await site.accepted(answers(2), "Before");
  expect(await site.outcome(ready)).toBe(0.2);

  async function* tooMuch() {
    for (let megabyte = 0; megabyte < 60; megabyte++) yield Buffer.alloc(2 ** 20, "x");
  }
  const overflowing = await site.send(tooMuch(), "Too much");
  expect([overflowing.status, (await overflowing.json()).detail]).toEqual([507, expect.stringMatching(/disk is full/)]);

  const worker = site.freezeWorker();
  const caught = await site.accepted(answers(7), "Caught");
  expect(() => writeFileSync(join(data, "ballast"), Buffer.alloc(41 * 2 ** 20))).toThrow(/ENOSPC/);
  signal(worker, "SIGCONT");
  await expect.poll(() => site.log).toMatch(/disk is full|ENOSPC/);

  const refused = await page.request.post(`${site.url}/api/v1/runs`, {
    data: answers(5),
    headers: { origin: site.url },
  });
  expect([refused.status(), (await refused.json()).detail]).toEqual([507, expect.stringMatching(/disk is full/)]);
  expect((await site.send(answers(5), "Refused")).ok).toBe(false);
  expect((await site.api("/health")).status).toBe(200);

  rmSync(join(data, "ballast"));
  // Depending on whether the catalog had room to say so, it has failed with the reason, or is still queued.
  expect(String(await site.outcome(caught))).toMatch(/^0\.7$|disk is full/);
  expect(await site.accepted(answers(7), "Caught")).toBe(caught);
  expect([await site.outcome(caught), await site.outcome(ready)]).toEqual([0.7, 0.2]);
  expect(site.rows("SELECT system FROM Scoring ORDER BY system")).toEqual([{ system: "Before" }, { system: "Caught" }]);
  expect(site.rows("PRAGMA integrity_check")).toEqual([{ integrity_check: "ok" }]);
});
