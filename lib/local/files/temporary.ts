import { rmSync } from "node:fs";
import { onExit } from "signal-exit";

/** Lends the path of a file or folder, and removes it afterwards, even if a signal such as Ctrl-C ends the process. */
export async function withTemporary<T>(location: string, use: (location: string) => Promise<T>): Promise<T> {
  // The asynchronous form takes on every file at once, which for a large archive is hundreds of megabytes.
  const remove = (): void => rmSync(location, { recursive: true, force: true });
  const stopWatching = onExit(remove);
  try {
    return await use(location);
  } finally {
    remove();
    stopWatching();
  }
}
