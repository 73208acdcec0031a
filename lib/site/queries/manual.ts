import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { Marked, Renderer } from "marked";
import { getHeadingList, gfmHeadingId } from "marked-gfm-heading-id";
import { packageRoot } from "@/lib/site/store/package-root";

export type ManualPage = { title: string; html: string; sections: { id: string; title: string }[] };

const read = (...path: string[]): string => readFileSync(join(packageRoot(), ...path), "utf8");

export const MANUAL_FILES = "/docs/files/";

/** Pages link to each other as files, so that they also read well in the repository. */
function manualAddress(link: string): string {
  if (/^(https?:|#)/.test(link)) return link;
  if (!/\.md(#|$)/.test(link)) return MANUAL_FILES + posix.join("docs", link);
  return `/docs/${link.replace(/^docs\//, "").replace(/\.md(?=#|$)/, "")}`;
}

const markdown = new Marked(gfmHeadingId(), {
  walkTokens(token) {
    if (token.type === "link" || token.type === "image") token.href = manualAddress(token.href);
  },
  renderer: {
    // A block's language may be followed by the name of the file that the commands beside it use.
    code(token) {
      const file = token.lang?.split(" ")[1];
      if (!file) return false;
      return `<figure><figcaption>${file}</figcaption>${new Renderer().code(token)}</figure>`;
    },
  },
  hooks: {
    // Wide tables and code scroll by themselves, and must then be reachable by keyboard.
    postprocess: (html) => html.replace(/<(table|pre)>/g, '<$1 tabindex="0">'),
  },
});

function rendered(text: string): ManualPage {
  const html = markdown.parse(text, { async: false });
  const headings = getHeadingList().map(({ id, level, raw }) => ({ id, level, title: raw }));
  return { title: headings[0]?.title ?? "", html, sections: headings.filter(({ level }) => level === 2) };
}

export const manualPageNames = (): string[] =>
  readdirSync(join(packageRoot(), "docs")).flatMap((file) =>
    file.endsWith(".md") ? file.slice(0, -".md".length) : [],
  );

/** A page of the manual, from the Markdown that ships with the site. Null if there is none of this name. */
export const manualPage = (name: string): ManualPage | null =>
  manualPageNames().includes(name) ? rendered(read("docs", `${name}.md`)) : null;

/** The README's table of the pages. */
export function manualContents(): ManualPage {
  const table =
    read("README.md")
      .split(/^## Docs$/m)[1]
      ?.match(/^\|.*$/gm) ?? [];
  return rendered(`# The manual\n\n${table.join("\n")}`);
}

/** A picture, or a file of the package such as a recorder. Only those that the manual links to are handed out. */
export function fileLinkedFromManual(path: string): Buffer<ArrayBuffer> | null {
  const links = manualPageNames().flatMap((name) => read("docs", `${name}.md`).match(/(?<=\]\()[^)]+/g) ?? []);
  const isLinked = links.some((link) => manualAddress(link) === MANUAL_FILES + path);
  return isLinked ? readFileSync(join(packageRoot(), path)) : null;
}
