import { readLines, type UploadFile } from "@/lib/local/files";
import { stampOf } from "./times";
import type { Write } from "./write";

const BULLET = /^\s*(?:[-*•]|\d+[.)])\s+/;
const SHORT_HEADING = 60;

/** A Markdown heading, or a line that holds only a session's number or time. */
function isHeading(line: string): boolean {
  if (/^#{1,6}\s/.test(line)) return true;
  const words = line.match(/\p{L}{3,}/gu) ?? [];
  return (
    line.length < SHORT_HEADING &&
    words.length <= 2 &&
    (/^\W*session\W*\d+/i.test(line) || !!stampOf(line)) &&
    !/[.!]$/.test(line)
  );
}

/** A text file has an entry to a line. An indented line continues the one above, and a heading holds for all below it. */
export async function* writesInLines(file: UploadFile): AsyncGenerator<Write> {
  let headings: { depth: number; text: string }[] = [];
  let open: Write | undefined;
  for await (const lines of readLines(file)) {
    for (const { text } of lines) {
      if (open && /^\s/.test(text) && !BULLET.test(text) && !stampOf(text.trim())) {
        open.text += ` ${text.trim()}`;
        continue;
      }
      if (open) yield open;
      open = undefined;
      const line = text.trim();
      if (isHeading(line)) {
        const depth = line.match(/^#+/)?.[0].length ?? Infinity;
        headings = [...headings.filter((above) => above.depth < depth), { depth, text: line.replace(/^#+\s*/, "") }];
      } else if (/\p{L}/u.test(line) && !line.startsWith("```")) {
        open = { op: "add", text: line.replace(BULLET, ""), labels: headings.map(({ text }) => text), fields: {} };
      }
    }
  }
  if (open) yield open;
}
