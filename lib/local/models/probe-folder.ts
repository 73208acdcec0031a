import { existsSync, mkdirSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { InputError } from "@/lib/core/bundle";
import { ReplyFile } from "./reply-file";

const REPLIES = "probe-replies.sqlite";

const realPath = (path: string): string =>
  existsSync(path) ? realpathSync(path) : join(realPath(dirname(resolve(path))), basename(resolve(path)));
const holds = (outer: string, inner: string): boolean =>
  join(realPath(inner), sep).startsWith(join(realPath(outer), sep));

/** Only a folder that is new, empty or an earlier probe's is written to, so that nobody's files are replaced. */
export function checkFolder(out: string, input: string): void {
  const refuse = (problem: string): never => {
    throw new InputError({ file: out }, problem, "Give --out a new folder.");
  };
  if (holds(out, input) || holds(input, out)) refuse("this overlaps the run that is being probed.");
  if (!existsSync(out) || existsSync(join(out, REPLIES))) return;
  if (!statSync(out).isDirectory() || readdirSync(out).length > 0) refuse("this already holds other files.");
}

/** The replies that the folder holds. A dry run creates nothing. */
export function openReplies(out: string, dryRun: boolean): ReplyFile {
  const location = join(out, REPLIES);
  if (dryRun && !existsSync(location)) return new ReplyFile(":memory:");
  try {
    mkdirSync(out, { recursive: true });
    return new ReplyFile(location);
  } catch (cause) {
    const problem = `this cannot be written to (${cause instanceof Error ? cause.message : cause}).`;
    throw new InputError({ file: out }, problem, "Give --out another folder.", { cause });
  }
}
