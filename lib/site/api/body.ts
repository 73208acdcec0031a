import { createReadStream, type ReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { ReadableStream as NodeStream } from "node:stream/web";
import { InputError } from "@/lib/core/bundle";
import { total } from "@/lib/core/stats";
import { listFolder } from "@/lib/local/files";
import { type FolderFile, folderTar } from "./folder-tar";

/** `size` leaves out a tar's headers, so it serves only to show progress. */
export type Body = { filename: string; size: number; stream: ReadableStream<Uint8Array> };

async function fileAt(location: string, path: string): Promise<FolderFile> {
  // Each chunk passes through several streams, so large ones cost far less.
  const chunks = (): ReadStream => createReadStream(location, { highWaterMark: 1 << 20 });
  // Node's class is the global one, whose types lack `from`.
  const open = (): ReadableStream<Uint8Array> => NodeStream.from(chunks()) as ReadableStream<Uint8Array>;
  return { path, size: (await stat(location)).size, open };
}

/** What is sent for a path: a file as it is, or a folder as one tar. */
export async function bodyAt(location: string): Promise<Body> {
  const found = await stat(location).catch(() => null);
  if (!found) throw new InputError({ file: location }, "there is no such file or folder.", "Check the path.");
  const name = basename(resolve(location));
  if (!found.isDirectory()) return { filename: name, size: found.size, stream: (await fileAt(location, name)).open() };
  const files: FolderFile[] = [];
  for (const path of await listFolder(location)) files.push(await fileAt(join(location, path), path));
  if (files.length === 0)
    throw new InputError({ file: location }, "this folder is empty.", "Send the files that the harness wrote.");
  return { filename: `${name}.tar`, size: total(files.map(({ size }) => size)), stream: folderTar(files) };
}
