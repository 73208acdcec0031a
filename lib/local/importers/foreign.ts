import { posix } from "node:path";
import { z } from "zod";
import {
  type BundleRecord,
  type Claim,
  type Manifest,
  type Notice,
  type Place,
  parametersFrom,
  parseAt,
} from "@/lib/core/bundle";
import { readJson, type Upload, type UploadFile } from "@/lib/local/files";

/** A field that a Python harness may leave out or write as null. */
export const maybe = <Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> =>
  schema.nullish().transform((value) => value ?? undefined);

/** A field that no score depends on, and that is passed over if a fork writes it differently. */
export const incidental = <Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> =>
  schema.optional().catch(undefined);

export const Amount = incidental(z.number().nonnegative());
export const Label = incidental(z.string().min(1));

/** For laying one record over another, where a gap must not hide a value. */
export const definedFields = (record: object): object =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined));

/** A harness's settings as parameters, the first of a name counting. Lists and groups stay out: they hold tasks, addresses and keys. */
export function settingsIn(...groups: (object | undefined)[]): Manifest["parameters"] {
  const plain = groups
    .toReversed()
    .flatMap((group) =>
      Object.entries(group ?? {}).filter(([, value]) => value !== undefined && typeof value !== "object"),
    );
  return parametersFrom(Object.fromEntries(plain.sort(([a], [b]) => a.localeCompare(b, "en"))));
}

export async function readAs<Schema extends z.ZodType>(
  schema: Schema,
  file: UploadFile | undefined,
): Promise<z.output<Schema> | undefined> {
  return file && parseAt(schema, await readJson(file), { file: file.path });
}

export type FileAt = (...parts: string[]) => UploadFile | undefined;

/** Finds an upload's files by path, without a scan for each. */
export function fileIndex({ files }: Upload): FileAt {
  const byPath = new Map(files.map((file) => [posix.normalize(file.path), file]));
  return (...parts) => byPath.get(posix.join(...parts));
}

/** A harness that runs one domain at a time leaves a run in pieces. Pieces join if their set-up agrees and their domains differ. */
export function joinPieces<T extends { setup: string; domain: string }>(pieces: readonly T[]): [T, ...T[]][] {
  const runs: [T, ...T[]][] = [];
  for (const piece of pieces) {
    const run = runs.find((held) =>
      held.every(({ setup, domain }) => setup === piece.setup && domain !== piece.domain),
    );
    run?.push(piece) ?? runs.push([piece]);
  }
  return runs;
}

/** The claim, if the file makes it. */
export function claimed(value: number | undefined, claim: Omit<Claim, "value">, place: Place): BundleRecord[] {
  return value === undefined ? [] : [{ kind: "claim", claim: { ...claim, value }, place }];
}

export const noticed = (notice: Notice, place: Place): BundleRecord => ({ kind: "notice", notice, place });
