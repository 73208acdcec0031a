// Compiling takes a seventh of a short scoring, so the code that V8 compiled for the first is kept for the later ones.
// Node's own `enableCompileCache` needs Node 22, and gains half as much.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

/** A command that ends with this code, or a higher one, could not read its input, and so compiled little. */
const UNREADABLE = 2;

/**
 * Loads a CommonJS file, and returns its exports. V8 refuses code that was kept under another version or other flags,
 * so flags must be set first.
 * @param {string} file
 */
export function loadWithKeptCode(file) {
  const content = readFileSync(file);
  // V8 compares only the lengths of the sources, so the name tells which one the code is of.
  const kept = `${file}.${crc32(content)}.code`;
  const source = `(function (module, require, __filename) {${content}\n})`;
  const script = new Script(source, { filename: file, cachedData: ifAllowed(() => readFileSync(kept)) });
  const keep = () => {
    // Another command may be about to read it.
    const draft = `${kept}.${process.pid}.code`;
    writeFileSync(draft, script.createCachedData(), { flush: true });
    renameSync(draft, kept);
  };
  if (script.cachedDataRejected !== false) process.on("exit", (code) => code < UNREADABLE && ifAllowed(keep));
  const module = { exports: {} };
  script.runInThisContext()(module, createRequire(file), file);
  return module.exports;
}

/**
 * Where the file is missing, or this user may not write, the script is only compiled again.
 * @template Result
 * @param {() => Result} access
 */
function ifAllowed(access) {
  try {
    return access();
  } catch {
    return undefined;
  }
}
