import { expect, test } from "vitest";
import { MANUAL_ON } from "@/components/ui/glossary";
import { fileLinkedFromManual, manualContents, manualPage, manualPageNames } from "@/lib/site/queries/manual";

const linksIn = ({ html }) => Array.from(html.matchAll(/href="([^"]+)"/g), ([, href]) => href);

function leadsSomewhere(href: string, from: string) {
  if (href.startsWith("/docs/files/")) return fileLinkedFromManual(href.slice("/docs/files/".length)) !== null;
  const [path, anchor] = href.split("#");
  const page = manualPage(path ? path.slice("/docs/".length) : from);
  return page !== null && (!anchor || page.html.includes(`id="${anchor}"`));
}

test("every link in the manual and from a term leads to a page, a heading or a file", () => {
  const links = manualPageNames().flatMap((name) => linksIn(manualPage(name)).map((href) => [href, name]));
  const all = [...links, ...Object.values(MANUAL_ON).map((href) => [href, "the glossary"])];
  expect(all.filter(([href, from]) => !href.startsWith("http") && !leadsSomewhere(href, from))).toEqual([]);
});

test("the contents list every page", () => {
  expect(linksIn(manualContents()).sort()).toEqual(
    manualPageNames()
      .map((name) => `/docs/${name}`)
      .sort(),
  );
});

test("no other file is handed out", () => {
  expect(fileLinkedFromManual("recorders/example.py")).toContain("Recorder");
  expect([fileLinkedFromManual("package.json"), manualPage("../README")]).toEqual([null, null]);
});
