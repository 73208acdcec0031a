import { once } from "node:events";

const BATCH_CHARS = 1 << 16;

/** Writes to standard output no faster than its reader takes it. */
export async function printLines(lines: Iterable<string>): Promise<void> {
  let batch = "";
  for (const line of lines) {
    batch += `${line}\n`;
    if (batch.length < BATCH_CHARS) continue;
    if (!process.stdout.write(batch)) await once(process.stdout, "drain");
    batch = "";
  }
  process.stdout.write(batch);
}

/** Uploaded text must not be able to move the cursor or recolour a terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, "�");
}
