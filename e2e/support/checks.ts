import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** The page as it stands has no fault that axe can find, light or dark, and does not scroll sideways on a phone. */
export async function expectWellMade(page: Page) {
  const viewport = page.viewportSize() ?? { width: 1440, height: 900 };
  for (const [colorScheme, size] of [
    ["dark", { width: 390, height: 844 }],
    ["light", viewport],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size);
    await expect
      .poll(() => page.evaluate(() => document.documentElement.scrollWidth), `the width of ${page.url()}`)
      .toBeLessThanOrEqual(size.width);
    // After a navigation, Next sets the title a moment later than the content.
    await expect(page).toHaveTitle(/./);
    // No page has a frame, so axe need not open a second page to join their results.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
      page.url(),
    ).toEqual([]);
  }
}
