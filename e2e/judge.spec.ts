import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { expect, test } from "@playwright/test";
import { fairReply, JUDGED_QUIZ, judgedRun } from "../lib/testing/judged-quiz";
import { quizKey, quizRun } from "../lib/testing/quiz";
import { expectWellMade } from "./support/checks";
import { Site } from "./support/site";

const KEY = "open-sesame";
const site = new Site({ OPENAI_API_KEY: KEY });
const ANSWERS = ["it is word0", "it is word1", "no idea", "reply:<b>GRID: C</b>"];

/** A judge that leaves every call unanswered once it has given `limit` replies. */
const judge = { endpoint: "", limit: 2, answered: [] as string[], keys: new Set<unknown>() };
const server = createServer(async (request, response) => {
  const { messages } = (await json(request)) as { messages: { content: string }[] };
  judge.keys.add(request.headers.authorization);
  if (judge.answered.length >= judge.limit) return;
  judge.answered.push(messages[1].content);
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify({ choices: [{ message: { content: fairReply(messages[1].content) } }] }));
});

const files = () => site.write("quiz", { "quiz.json": JUDGED_QUIZ, "key.jsonl": quizKey(4) });

test.beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  judge.endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  await site.start();
  await site.cli("benchmark", "add", `${files()}/quiz.json`);
  await site.cli("key", "add", "quiz", `${files()}/key.jsonl`);
});
test.afterAll(async () => {
  await site.remove();
  server.closeAllConnections();
  server.close();
});

test("an admin's job lets uploads pass, outlives a kill, and ends in verdicts that anyone can read", async ({
  page,
}) => {
  test.slow();
  await site.join(page, "ada@example.org");
  const token = await site.token("ben@example.org");
  const { id } = await site.submit(site.write("wordy", judgedRun("Wordy", ANSWERS)), token, "--publish");
  await page.goto(`${site.url}/runs/${id}/judge`);
  await page.getByRole("link", { name: "Open the judge" }).click();
  await page.getByLabel("Endpoint").fill(judge.endpoint);
  await page.getByLabel("Model").fill("fair");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText(/4 calls to make, with about [\d,]+ input tokens/)).toBeVisible();
  await page.getByRole("button", { name: "Test" }).click();
  await expect(page.getByText(/It works: fair .* It names Lisbon\./)).toBeVisible();
  judge.answered.length = 0;
  await page.getByRole("button", { name: "Make 4 calls" }).click();
  await expect(page.getByText("2 of 4 calls")).toBeVisible({ timeout: 15_000 });
  const [meanwhile] = await Promise.all([
    site.submit(site.write("other", quizRun("Other", 1, 4)), token),
    expectWellMade(page),
  ]);
  expect(meanwhile.tracks[0].metrics.score.value).toBe(0.25);
  expect(site.log + (await page.content())).not.toContain(KEY);

  // The page reloads itself only while the site answers. Its checks fail first, so that no reload is under way at the kill.
  const health = `${site.url}/api/v1/health`;
  await page.route(health, (route) => route.abort());
  for (let check = 0; check < 2; check++) await page.waitForRequest(health);
  await site.stop("SIGKILL");
  for (let check = 0; check < 2; check++) await page.waitForRequest(health);
  await expect(page.getByText("2 of 4 calls")).toBeVisible();
  judge.limit = Infinity;
  await site.start();
  await page.goto(`${site.url}/admin/judge`);
  await expect(page.getByText("1 run: 1 reply unreadable, and so ungraded.")).toBeVisible({ timeout: 40_000 });
  expect([judge.answered.length, new Set(judge.answered).size, [...judge.keys]]).toEqual([4, 4, [`Bearer ${KEY}`]]);

  await page.context().clearCookies();
  await page.goto(`${site.url}/runs/${id}/judge`);
  await expect(page.locator("dl")).toContainText(/66\.7%.*fair with prompt.*66\.7%.*Wordy's judge/);
  const rows = page.getByRole("region", { name: "Verdicts", exact: true }).locator("tbody tr");
  await expect(rows).toHaveText([/Word 2\?.*no idea.*Right.*Wrong.*It lacks word2\./]);
  await expectWellMade(page);
  await page.getByRole("link", { name: "Ungraded (1)" }).click();
  await expect(rows).toHaveText([/Ungraded.*unreadable.*<b>GRID: C<\/b>/]);
  await page.goto(`${site.url}/boards/quiz/main`);
  await page.getByRole("link", { name: "Rank those that it has graded" }).click();
  await expect(page.getByText("No public run has a rank by the server's judge")).toBeVisible();
  await page.goto(`${site.url}/admin/judge`);
  await expect(page).toHaveURL(/sign-in/);
});

test("memboard score says how many calls it will make, and reports the judge's figure", async () => {
  judge.limit = Infinity;
  const { stdout, stderr, code } = await site.cli(
    ...["score", site.write("wordy", judgedRun("Wordy", ANSWERS)), "--json", "--benchmark", `${files()}/quiz.json`],
    ...["--key", `${files()}/key.jsonl`, "--judge-endpoint", judge.endpoint, "--judge-model", "fair"],
  );
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^4 calls to make to fair\.\n.*unreadable: 1/s)]);
  expect(JSON.parse(stdout).tracks[0].metrics["server-judge"]).toMatchObject({ value: 2 / 3, n: 3, trust: "rescored" });
});
