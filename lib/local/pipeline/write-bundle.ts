import { type FileHandle, mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Claim, Manifest, Result, Step } from "@/lib/core/bundle";
import { withoutCredentials } from "./credentials";

/** An importer's records are such lines. Their notices are no part of a bundle, and are passed over. */
export type BundleLine =
  | { kind: "result"; result: Result }
  | { kind: "step"; step: Step }
  | { kind: "claim"; claim: Claim }
  | { kind: "notice" };

const BATCH_CHARS = 1 << 20;

/** A JSON Lines file that takes its name only once it is whole. */
class LinesFile {
  private batch = "";
  private handle?: FileHandle;
  private readonly partial: string;

  constructor(private readonly path: string) {
    this.partial = `${path}.partial`;
  }

  async add(value: unknown): Promise<void> {
    this.batch += `${JSON.stringify(withoutCredentials(value))}\n`;
    if (this.batch.length >= BATCH_CHARS) await this.flush();
  }

  /** With no lines there is no file, and none is left from an earlier bundle. */
  async finish(): Promise<void> {
    if (this.batch) await this.flush();
    await this.handle?.close();
    await (this.handle ? rename(this.partial, this.path) : rm(this.path, { force: true }));
  }

  async discardUnfinished(): Promise<void> {
    await this.handle?.close();
    await rm(this.partial, { force: true });
  }

  private async flush(): Promise<void> {
    this.handle ??= await open(this.partial, "w");
    await this.handle.writeFile(this.batch);
    this.batch = "";
  }
}

/** Streams one run into a folder, with credentials masked. The manifest comes last, so half a bundle is no bundle. */
export async function writeBundle(
  folder: string,
  manifest: Manifest,
  lines: AsyncIterable<BundleLine> | Iterable<BundleLine>,
): Promise<void> {
  await mkdir(folder, { recursive: true });
  const [results, steps] = [new LinesFile(join(folder, "results.jsonl")), new LinesFile(join(folder, "steps.jsonl"))];
  const claims = [...(manifest.claims ?? [])];
  try {
    for await (const line of lines) {
      if (line.kind === "result") await results.add(line.result);
      else if (line.kind === "step") await steps.add(line.step);
      else if (line.kind === "claim") claims.push(line.claim);
    }
    const path = join(folder, "manifest.json");
    await rm(path, { force: true });
    await results.finish();
    await steps.finish();
    const whole = withoutCredentials({ ...manifest, claims: claims.length ? claims : undefined });
    await writeFile(path, `${JSON.stringify(whole, null, 2)}\n`);
  } finally {
    await Promise.all([results.discardUnfinished(), steps.discardUnfinished()]);
  }
}
