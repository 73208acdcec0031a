import { closeSync, existsSync, openSync, writeFileSync } from "node:fs";
import { mkdtemp, readdir, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, posix, resolve } from "node:path";
import { InputError } from "@/lib/core/bundle";
import { formatCount } from "@/lib/core/format-count";
import { compareNaturally } from "@/lib/core/natural-order";
import { type Member, membersOf, refuseClosed } from "./archive";
import { describeBytes, LIMITS, pastLimit } from "./limits";
import { withTemporary } from "./temporary";
import { type Upload, UploadFile } from "./upload";

export type Source = {
  /** A file, a folder or an archive on this machine. */
  location: string;
  /** What its owner calls it, if that is not its name on disk. */
  name?: string;
  /** Where archives are unpacked. The system's temporary folder if absent. */
  scratch?: string;
  /** Asked as archives are unpacked. It throws if the disk has no room for so many more bytes. */
  requireSpace?: (bytes: number) => Promise<void>;
};

/** Lends an upload's files to `use`, and then removes whatever was unpacked. */
export async function withUpload<T>(source: Source, use: (upload: Upload) => Promise<T>): Promise<T> {
  const name = source.name ?? basename(resolve(source.location));
  if (!existsSync(source.location)) {
    throw new InputError({ file: source.location }, "there is no such file or folder.", "Check the path.");
  }
  return withTemporary(await mkdtemp(join(source.scratch ?? tmpdir(), "memboard-")), async (folder) => {
    const unpacker = new Unpacker(folder, source.requireSpace);
    if ((await stat(source.location)).isDirectory()) {
      for (const path of await listFolder(source.location)) await unpacker.add(path, join(source.location, path), 0);
    } else {
      await refuseClosed(name, source.location);
      await unpacker.add(name, source.location, 0, "");
    }
    const files = unpacker.files.sort((a, b) => compareNaturally(a.path, b.path));
    if (files.length === 0)
      throw new InputError({ file: name }, "this is empty.", "Send the files that the harness wrote.");
    return use({ name, files, emptyFiles: unpacker.emptyFiles });
  });
}

/** What macOS, Windows and tools leave in a folder. */
const isClutter = (path: string): boolean =>
  /(^|\/)(__MACOSX|\.git|\.DS_Store|\._[^/]*|Thumbs\.db|\.ipynb_checkpoints)(\/|$)/.test(path);

/** The regular files in a folder, by their relative paths. Links are not followed. */
export async function listFolder(root: string, within = ""): Promise<string[]> {
  const paths: string[][] = [];
  for (const entry of await readdir(join(root, within), { withFileTypes: true })) {
    const path = posix.join(within, entry.name);
    if (isClutter(path)) continue;
    if (entry.isDirectory()) paths.push(await listFolder(root, path));
    else if (entry.isFile()) paths.push([path]);
  }
  return paths.flat().sort();
}

const CHECK_SPACE_EVERY = 2 ** 22;
const DISK_BLOCK = 4096;

/** Writes members under numbers of its own, so that no path or link in an archive can lead anywhere. */
class Unpacker {
  readonly files: UploadFile[] = [];
  readonly emptyFiles: string[] = [];
  private entries = 0;
  private bytes = 0;
  /** What may still be written before the disk is looked at again. */
  private room = 0;

  constructor(
    private readonly folder: string,
    private readonly requireSpace: Source["requireSpace"],
  ) {}

  /** An archive's members are listed under `prefix`: its own path, unless it is the upload itself. */
  async add(path: string, location: string, depth: number, prefix = path): Promise<void> {
    const members = await membersOf(location);
    if (!members) {
      const { size } = await stat(location);
      if (size > 0) this.files.push(new UploadFile(path, location, size));
      else this.emptyFiles.push(path);
      return;
    }
    if (depth >= LIMITS.archiveNesting) {
      throw pastLimit({ file: path }, `${LIMITS.archiveNesting} archives inside each other`, "Unpack it first.");
    }
    try {
      // All are written before any is looked into, so that an archive past a limit is refused early.
      const written = new Map<string | null, string>();
      // Of two members with one name the last counts, as in tar and Python's zipfile. Inspect appends a retried sample.
      for await (const member of members) written.set(member.name, await this.write(member, path));
      for (const [name, file] of written) {
        const inner = name === null ? path.replace(/\.gz$/i, "") : posix.join(prefix, name);
        if (!isClutter(inner)) await this.add(inner, file, depth + 1, name === null ? prefix : inner);
      }
    } catch (cause) {
      if (cause instanceof InputError || !(cause instanceof Error) || "syscall" in cause) throw cause;
      const problem = `this archive is damaged or cut short (${cause.message}).`;
      throw new InputError({ file: path }, problem, "Pack it again, and send the whole of it.", { cause });
    }
  }

  private async write(member: Member, archive: string): Promise<string> {
    if (++this.entries + (member.following ?? 0) > LIMITS.entries) {
      throw pastLimit({ file: archive }, `${formatCount(LIMITS.entries)} files`, "Send one run at a time.");
    }
    const location = join(this.folder, String(this.entries));
    // For a small file, a stream would cost many times more than the write.
    const file = openSync(location, "w");
    try {
      for await (const chunk of this.counted(member.bytes, archive)) writeFileSync(file, chunk);
    } finally {
      closeSync(file);
    }
    return location;
  }

  private async *counted(bytes: AsyncIterable<Uint8Array>, archive: string): AsyncGenerator<Uint8Array> {
    for await (const chunk of bytes) {
      this.bytes += chunk.length;
      if (this.bytes > LIMITS.unpackedBytes) {
        throw pastLimit(
          { file: archive },
          `${describeBytes(LIMITS.unpackedBytes)} once unpacked`,
          "Send one run at a time.",
        );
      }
      this.room -= Math.max(chunk.length, DISK_BLOCK);
      if (this.room < 0) {
        this.room = CHECK_SPACE_EVERY;
        await this.requireSpace?.(this.room + chunk.length);
      }
      yield chunk;
    }
  }
}
