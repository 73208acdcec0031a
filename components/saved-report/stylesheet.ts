import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { compile } from "tailwindcss";

const { resolve } = createRequire(import.meta.url);

/** The file that app/layout.tsx gives the site. */
const FONT = "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";

const ESCAPES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };

/** React escapes every quotation mark in users' text, so only real attributes match. */
function classesIn(markup: string): string[] {
  const lists = new Set(Array.from(markup.matchAll(/ class="([^"]*)"/g), ([, list = ""]) => list));
  return [...lists].flatMap((list) => list.replace(/&[#\w]+;/g, (found) => ESCAPES[found] ?? found).split(" "));
}

/** The site's own stylesheet, with just the classes that this markup uses and with the font inside it. */
export async function stylesheetFor(markup: string): Promise<string> {
  const root = dirname(resolve("memboard/package.json"));
  const source = await readFile(`${root}/app/globals.css`, "utf8");
  const { build } = await compile(source, {
    async loadStylesheet(name) {
      const path = resolve(`${name}/index.css`);
      return { path, base: dirname(path), content: await readFile(path, "utf8") };
    },
  });
  const font = await readFile(resolve(FONT), "base64");
  const face = `@font-face { font-family: Inter; font-weight: 100 900; src: url("data:font/woff2;base64,${font}"); }`;
  return `${build(classesIn(markup))}${face}@page { margin: 14mm; }`;
}
