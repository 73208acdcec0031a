import { createRequire } from "node:module";
import { dirname } from "node:path";

declare global {
  /** Code that Next has bundled does not know its own path, so routes use what the server found as it started. */
  var memboardRoot: string | undefined;
}

/** Where Memboard itself is installed. */
export function packageRoot(): string {
  globalThis.memboardRoot ??= dirname(
    createRequire(import.meta.url).resolve(/* turbopackIgnore: true */ "memboard/package.json"),
  );
  return globalThis.memboardRoot;
}
