import { InputError, type Place } from "@/lib/core/bundle";

const MB = 2 ** 20;
const GB = 2 ** 30;

export const LIMITS = {
  uploadBytes: 2 * GB,
  unpackedBytes: 8 * GB,
  entries: 200_000,
  /** An archive inside an archive, as with a folder of zipped logs that is itself sent as a tar.gz. */
  archiveNesting: 4,
  lineBytes: 64 * MB,
  /** A JSON document that is read whole. */
  documentBytes: 256 * MB,
  jsonNesting: 100,
} as const;

export function describeBytes(bytes: number): string {
  return bytes >= GB ? `${Number((bytes / GB).toFixed(1))} GB` : `${Math.ceil(bytes / MB)} MB`;
}

export function pastLimit(place: Place, limit: string, remedy: string): InputError {
  return new InputError(place, `this is past the limit of ${limit}.`, remedy);
}
