import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  fileLinkedFromManual,
  MANUAL_FILES,
  manualContents,
  manualPage,
  manualPageNames,
} from "@/lib/site/queries/manual";

const linksIn = ({ html }) => Array.from(html.matchAll(/(?:href|src)="([^"]+)"/g), ([, href]) => href);
const linksOfPages = () => manualPageNames().flatMap((name) => linksIn(manualPage(name)).map((href) => [href, name]));
const found = (file: string, pattern: RegExp) =>
  (readFileSync(file, "utf8").match(pattern) ?? []).map((link) => [link, file]);

function leadsSomewhere(href: string, from: string) {
  if (href.startsWith(MANUAL_FILES)) return fileLinkedFromManual(href.slice(MANUAL_FILES.length)) !== null;
  const [path, anchor] = href.split("#");
  const page = manualPage(path ? path.replace(/^\/?docs\/|\.md$/g, "") : from);
  return page !== null && (!anchor || page.html.includes(`id="${anchor}"`));
}

test("every link in the manual leads to a page, a heading or a file", () => {
  expect(linksOfPages().filter(([href, from]) => !href.startsWith("http") && !leadsSomewhere(href, from))).toEqual([]);
});

test("every mention of the manual in code, the README or the changelog leads to a page and its heading", () => {
  const sources = ["app", "bench", "components", "lib", "recorders", "scripts"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`))
    // Published figures cite the docs of other projects.
    .filter((file) => /\.(tsx?|mjs|py)$/.test(file) && !/\.test\.|published/.test(file));
  const mentions = [...sources, "README.md", "CHANGELOG.md"].flatMap((file) =>
    found(file, /(?<![\w.])(\/docs\/[\w-]+(?![\w/-])|docs\/[\w-]+\.md)(#[\w-]+)?/g),
  );
  expect(mentions).toContainEqual(["/docs/statistics#trust", "components/ui/glossary.ts"]);
  expect(mentions.filter(([href, file]) => !leadsSomewhere(href, file))).toEqual([]);
  expect(found("README.md", /docs\/images\/[^)]+/g).map(([path]) => existsSync(path))).toEqual([true]);
});

test("the package holds every picture and file that the manual links to", () => {
  const { files } = JSON.parse(readFileSync("package.json", "utf8"));
  const linked = linksOfPages().flatMap(([href]) =>
    href.startsWith(MANUAL_FILES) ? href.slice(MANUAL_FILES.length) : [],
  );
  expect(linked.filter((path) => !files.some((entry) => `${path}/`.startsWith(`${entry}/`)))).toEqual([]);
});

test("the contents list every page", () => {
  expect(linksIn(manualContents()).sort()).toEqual(
    manualPageNames()
      .map((name) => `/docs/${name}`)
      .sort(),
  );
});

test("an example file is shown under the name that the commands use", () => {
  expect(manualPage("benchmarks").html).toMatch(
    /<figcaption>answers\.csv<\/figcaption><pre[^>]*><code[^>]*>task,answer/,
  );
});

test("no other file is handed out", () => {
  expect(String(fileLinkedFromManual("recorders/example.py"))).toContain("Recorder");
  expect(["package.json", "docs/../package.json"].map(fileLinkedFromManual)).toEqual([null, null]);
  expect(manualPage("../README")).toBeNull();
});
