import { gzipSync } from "node:zlib";
import { type Browser, chromium, type Page } from "@playwright/test";
import { systemBrowser } from "../scripts/browser.mjs";

export async function withBrowser(use: (browser: Browser) => Promise<void>): Promise<void> {
  const browser = await chromium.launch({ executablePath: systemBrowser(), args: ["--disable-quic"] });
  await use(browser).finally(() => browser.close());
}

/** A page with nothing cached. Its cookie keeps the site at `url` from sharing an earlier rendering. */
export async function coldPage(browser: Browser, url: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.context().addCookies([{ url, name: "bench", value: "1" }]);
  return page;
}

/** By the page's own clock: from the click or key that `act` makes to the frame in which `watched` has other text. */
export async function reactionMs(page: Page, watched: string, act: () => Promise<unknown>): Promise<number> {
  const reaction = await page.evaluateHandle((selector) => {
    const shown = (): string | undefined => document.querySelector(selector)?.textContent ?? undefined;
    const before = shown();
    const ms = new Promise<number>((resolve) => {
      const stop = new AbortController();
      const watch = ({ timeStamp }: Event): void => {
        stop.abort();
        const look = (): unknown =>
          shown() && shown() !== before
            ? setTimeout(() => resolve(performance.now() - timeStamp))
            : requestAnimationFrame(look);
        requestAnimationFrame(look);
      };
      for (const type of ["click", "keydown", "change"])
        addEventListener(type, watch, { capture: true, signal: stop.signal });
    });
    return { ms };
  }, watched);
  await act();
  return reaction.evaluate(({ ms }) => ms);
}

/** The gzipped script that a page's HTML names. Charts are fetched later, by that script. */
export async function scriptKilobytes(url: string): Promise<number> {
  const tags = (await (await fetch(url)).text()).match(/<script [^>]*src="[^>]*>/g) ?? [];
  const sources = new Set(
    tags.filter((tag) => !/nomodule/i.test(tag)).map((tag) => tag.match(/src="([^"]+)"/)?.[1] ?? ""),
  );
  let bytes = 0;
  for (const source of sources) bytes += gzipSync(await (await fetch(new URL(source, url))).arrayBuffer()).length;
  return bytes / 1024;
}
