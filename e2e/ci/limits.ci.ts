import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { OVERSIZED } from "../support/oversized";
import { Site } from "../support/site";

const site = new Site({ NODE_OPTIONS: "--max-old-space-size=256" });
test.afterAll(() => site.remove());

for (const [what, { bytes, limit }] of Object.entries(OVERSIZED)) {
  test(`${what} is refused by name, within 256 MB of heap and two minutes`, async () => {
    test.setTimeout(120_000);
    writeFileSync(join(site.folder, "upload"), await bytes());
    expect(await site.cli("score", "upload")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`limit of ${limit}`),
    });
  });
}
