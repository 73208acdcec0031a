import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { answers, QuizSite, signal } from "./support/quiz-site";

const TASKS = 1500;
const Kill = fc.record({
  victim: fc.constantFrom("server", "everything", "workers", "workers", "workers", "workers"),
  waitMs: fc.noBias(fc.nat(250)),
});
const KILLS = fc.sample(Kill, { seed: 20270101, numRuns: 50 });

async function* slowly(text: string) {
  for (let from = 0; from < text.length; from += 16_000) {
    yield Buffer.from(text.slice(from, from + 16_000));
    await sleep(25);
  }
}

const site = new QuizSite();
test.afterAll(() => site.remove());

test("50 kills during uploads lose, double and change no acknowledged run", async () => {
  test.setTimeout(600_000);
  await (await site.addQuiz(TASKS)).start();
  const acknowledged = new Map<number, string>();
  let killing = true;
  let kills = 0;

  /** It is opened for each look, so that a restart finds the catalog as the kill left it. */
  const count = (where: string) => site.rows(`SELECT id FROM Run WHERE ${where}`).length;

  /** Like a careful client, it sends the same again until that is acknowledged. */
  async function keepUploading() {
    for (let right = 0; killing; ) {
      const reply = await site.send(slowly(answers(right, TASKS)), `Run ${right}`).catch(() => null);
      const body = await reply?.json().catch(() => null);
      if (body) {
        expect(reply?.status, body.detail).toBe(202);
        acknowledged.set(right++, body.id);
      }
      do await sleep(200);
      while (killing && count("status = 'queued'") > 4);
    }
  }

  async function keepKilling() {
    // How many kills hit a run depends on the machine's speed, so they go on until enough have.
    while (kills < KILLS.length || acknowledged.size <= 10 || count("attempt > 1") <= 5) {
      const { victim, waitMs } = KILLS[kills++ % KILLS.length];
      while (!count("status = 'scoring'") || !site.workers("main").length) await sleep(40);
      await sleep(waitMs);
      const workers = site.workers();
      const stopping = victim === "workers" ? null : site.stop("SIGKILL");
      if (victim !== "server") for (const pid of workers) signal(pid, "SIGKILL");
      await stopping;
      await (stopping ? site.start() : sleep(100));
    }
    killing = false;
  }

  await Promise.all([keepUploading(), keepKilling()]);
  await site.idle();

  for (const [right, id] of acknowledged) {
    const sent = answers(right, TASKS);
    // A run whose worker was killed three times has failed with that reason. Sending it again retries it.
    if ((await site.run(id)).status === "failed")
      expect(await site.outcome(id)).toMatch(/3 tries: its worker was killed/);
    expect(await site.accepted(sent, `Run ${right}`)).toBe(id);
    expect(await site.outcome(id)).toBeCloseTo(right / TASKS, 12);
    const [{ uploadId, sha256 }] = site.rows(
      `SELECT uploadId, sha256 FROM Run JOIN Upload ON Upload.id = uploadId WHERE Run.id = '${id}'`,
    );
    expect(readFileSync(join(site.env.MEMBOARD_DATA, "originals", uploadId), "utf8") === sent).toBe(true);
    expect(sha256).toBe(createHash("sha256").update(sent).digest("hex"));
  }
  expect(site.rows("SELECT system FROM Scoring GROUP BY system HAVING count(*) > 1")).toEqual([]);
  expect(site.rows("PRAGMA integrity_check")).toEqual([{ integrity_check: "ok" }]);
  await expect.poll(() => site.rows("SELECT * FROM IndexJob WHERE crashes < 3"), { timeout: 90_000 }).toEqual([]);
  await expect.poll(() => readdirSync(join(site.env.MEMBOARD_DATA, "scratch"))).toEqual([]);
  console.log(`${acknowledged.size} runs were acknowledged between ${kills} kills.`);
});
