import { createRequire } from "node:module";
import type { Logger, default as Pino } from "pino";
import { environment } from "./environment";

type Level = "error" | "warn" | "info";

let logger: Logger | undefined;

/** Unless told otherwise, a site on one machine is silent while all is well. */
export function logsRoutine(): boolean {
  const { MEMBOARD_LOG, DATABASE_URL } = environment();
  return MEMBOARD_LOG ? MEMBOARD_LOG === "info" : DATABASE_URL !== undefined;
}

/** One line of JSON on standard error. An error belongs in the field `err`. */
export function log(level: Level, event: string, fields: object = {}): void {
  if (level === "info" && !logsRoutine()) return;
  if (!logger) {
    const pino: typeof Pino = createRequire(import.meta.url)("pino");
    const formatters = { level: (name: string) => ({ level: name }) };
    const options = { level: environment().MEMBOARD_LOG ?? "info", timestamp: pino.stdTimeFunctions.isoTime };
    // A log file on a full disk must not take the site down.
    logger = pino(
      { ...options, formatters },
      process.stderr.on("error", () => {}),
    );
  }
  logger[level](fields, event);
}

/** For the `catch` of work that nobody waits for. */
export function logFault(work: string): (err: unknown) => void {
  return (err) => log("error", `${work} failed`, { err });
}
