import type { BenchSite } from "./bench-site";
import { coldPage, reactionMs, scriptKilobytes, withBrowser } from "./browser";
import { median, repeat, report } from "./measure";

const ROUNDS = 7;
const TABLE = "main table";

/** The task list of a large run, in a real browser. */
export function largeRunPages(site: BenchSite, run: string): Promise<void> {
  return withBrowser(async (browser) => {
    const list = `${site.url}/runs/${run}/tasks`;
    const loads = await repeat(ROUNDS, async () => {
      const page = await coldPage(browser, site.url);
      await page.goto(list);
      const loaded = await page.evaluate(() => performance.now());
      const painted = await page.evaluate(
        () =>
          new Promise<number>((resolve) =>
            new PerformanceObserver((paints) => resolve(paints.getEntries().at(-1)?.startTime ?? Number.NaN)).observe({
              type: "largest-contentful-paint",
              buffered: true,
            }),
          ),
      );
      await page.close();
      return { painted, loaded };
    });
    report(
      "Its task list in a cold browser, until it is painted",
      median(loads.map(({ painted }) => painted)),
      "ms",
      200,
    );
    report("… until its scripts have loaded too", median(loads.map(({ loaded }) => loaded)), "ms");

    const page = await coldPage(browser, site.url);
    const reactions = async (
      watched: string,
      act: (round: number) => Promise<unknown>,
      prepare?: (round: number) => Promise<unknown>,
    ): Promise<number> =>
      median(
        await repeat(ROUNDS, async (round) => {
          await page.goto(list, { waitUntil: "networkidle" });
          await prepare?.(round);
          return reactionMs(page, watched, () => act(round));
        }),
      );
    const row = (round: number): ReturnType<typeof page.locator> => page.locator("tbody a").nth(round);
    const search = page.getByRole("searchbox");
    report(
      "Opening a task",
      await reactions(
        "h1",
        (round) => row(round).click({ delay: 80 }),
        (round) => row(round).hover(),
      ),
      "ms",
      85,
    );
    report("Filtering", await reactions(TABLE, () => page.getByLabel("Outcome").selectOption("failed")), "ms", 150);
    report("Sorting", await reactions(TABLE, () => page.getByRole("link", { name: "Score %" }).click()), "ms", 150);
    report(
      "Searching retrieved text",
      await reactions(
        TABLE,
        () => search.press("Enter"),
        (round) => search.fill(`end-q0${round}1234`),
      ),
      "ms",
      150,
    );

    const pages = [
      "/",
      "/boards/lifeside/memory-tracking",
      `/runs/${run}/tasks`,
      `/runs/${run}/tasks/q000001`,
      "/submit",
    ];
    const sizes = await Promise.all(pages.map((path) => scriptKilobytes(site.url + path)));
    report("Gzipped script before charts load, on the heaviest of five pages", Math.max(...sizes), "KB", 250);
  });
}
