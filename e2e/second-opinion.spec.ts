import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { expect, test } from "@playwright/test";
import { bilingualReply, DOUBTFUL_KEY, doubtfulRun } from "../lib/testing/doubtful-run";
import { QUIZ } from "../lib/testing/quiz";
import { expectWellMade } from "./support/checks";
import { Site } from "./support/site";

const site = new Site();
const server = createServer(async (request, response) => {
  const { messages } = (await json(request)) as { messages: { content: string }[] };
  response.end(JSON.stringify({ choices: [{ message: { content: bilingualReply(messages[1].content) } }] }));
});

test.beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  await site.start();
});
test.afterAll(async () => {
  await site.remove();
  server.closeAllConnections();
  server.close();
});

test("a second opinion settles a cause, and the task's page says so", async ({ page }) => {
  const definition = site.write("doubts", { "quiz.json": QUIZ, "key.jsonl": DOUBTFUL_KEY });
  await site.cli("benchmark", "add", `${definition}/quiz.json`);
  await site.cli("key", "add", "quiz", `${definition}/key.jsonl`);
  await site.join(page, "cara@example.org");
  const run = site.write("notes", doubtfulRun("Notes"));
  const { id } = await site.submit(run, await site.token("ben@example.org"), "--publish");
  await page.goto(`${site.url}/runs/${id}/tasks/pet`);
  await expect(page.getByText("A second opinion from a model might settle it.")).toBeVisible();

  await page.goto(`${site.url}/admin/judge`);
  await page.getByLabel("Endpoint").fill(`http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`);
  await page.getByLabel("Model").fill("fair");
  await page.getByRole("button", { name: "Save" }).click();
  const track = page.getByRole("listitem").filter({ hasText: "3 tasks in doubt" });
  await track.getByRole("link", { name: "Count the calls" }).click();
  await expect(track).toContainText(/3 calls to make, with about [\d,]+ input tokens/);
  await track.getByRole("button", { name: "Make 3 calls" }).click();
  await expect(track).toContainText(/3 with an opinion.*nothing left to ask/, { timeout: 30_000 });
  await expectWellMade(page);
  await page.goto(`${site.url}/runs/${id}/tasks/pet`);
  await expect(page.getByRole("region", { name: "Task" })).toContainText(
    /Forgotten.*cachorro.*second opinion: fair quoted/s,
  );
});
