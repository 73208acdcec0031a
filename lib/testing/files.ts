import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export const jsonLines = (rows: unknown[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** A folder that lasts for one test. Text and bytes are written as they are, arrays in `.jsonl` files as lines, the rest as JSON. */
export function folderWith(files: Record<string, unknown> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "memboard-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Record<string, unknown>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), serialise(path, content));
  }
}

function serialise(path: string, content: unknown) {
  if (typeof content === "string" || content instanceof Uint8Array) return content;
  return path.endsWith(".jsonl") && Array.isArray(content) ? jsonLines(content) : JSON.stringify(content);
}
